#include <stb_image_write.h>

#include "raster/renderer.h"
#include "scene/framing.h"
#include "scene/model_painter.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

const std::string kCorners = "v 0 0 0\nv 1 0 0\nv 0 0.5 0\n";
const std::string kBlender = "# Blender 4.2.1 LTS MTL File: 'None'\n";

struct Textured {
  ModelFolder folder;
  Model model;
  std::string header;
  std::string geometry = kCorners + "vt 0 0\nf 1/1 2/1 3/1";

  // The geometry with the only material of a library.
  const Material& load(const std::string& statements) {
    folder.write("a.mtl", header + "newmtl m\n" + statements);
    model = loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl m\n" + geometry));
    return model.materials.at(model.meshes.at(0).primitives.at(0).material);
  }

  // One row of pixels, with alpha if they have four channels.
  template <int Channels>
  void writePng(std::string_view name, const std::vector<glm::vec<Channels, uint8_t>>& row) const {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
      static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, int(row.size()), 1, Channels, row.data(), 0);
    folder.write(name, bytes);
  }

  Image image(const TextureUse& use) const { return decodeImage(model.images.at(use.image)); }
  glm::dvec3 normalAt(int x) const {
    return glm::dvec3(image(model.materials.at(0).normalTexture)(x, 0)) / 127.5 - 1.0;
  }
};

// The unlit colour at the triangle's centroid, seen from +z or -z.
Rgba8 unlitColorFrom(double z, const Model& model) {
  Renderer renderer({.threads = 1});
  ModelPainter painter(std::make_shared<Model>(model), {.shading = Shading::Unlit}, renderer.threads());
  Camera camera{.fovDegrees = 1};
  camera.lookAt({1.0 / 3, 1.0 / 6, z}, {1.0 / 3, 1.0 / 6, 0});
  Framebuffer target({1, 1});
  renderer.render(target, {}, [&](Frame& frame) { painter.draw(frame, camera.view(1, painter.bounds())); });
  return target.color()(0, 0);
}

}  // namespace

TEST_CASE("MTL: names may hold spaces, backslashes, another case and the author's folders") {
  const ModelFolder folder;
  const std::filesystem::path texture = folder.write("maps/old wood.pgm", greyRow({7}));
  for (const std::string map : {"maps/old wood.pgm", "MAPS\\Old Wood.PGM", "\"maps/old wood.pgm\"",
                                "-s 2 2 -bm 1 -clamp on maps/old wood.pgm # oak",
                                "C:\\Users\\me\\maps\\old wood.pgm", "/home/me/maps/old wood.pgm"}) {
    folder.write("my things.mtl", "newmtl Material #24\r\nnewmtl Material #25\r\n\tmap_Kd " + map + "\r\n");
    const Model model = loadModel(
        folder.write("a.obj", "mtllib My Things.MTL\nusemtl Material #25\n" + kCorners + "f 1 2 3"));
    CHECK(allWarnings(model).empty());
    CHECK(model.images.at(model.materials.at(0).baseColorTexture.image).source.path == texture);
  }
}

TEST_CASE("MTL: a material is found by a name in another case or with other white space") {
  Textured file{.geometry = kCorners + "usemtl Red\u00A0 paint\nf 1 2 3"};
  CHECK(file.load("newmtl red paint\nKd 1 0 0").baseColor == glm::vec4(1, 0, 0, 1));
}

TEST_CASE("MTL: mtllib may name several libraries") {
  const ModelFolder folder;
  folder.write("1.mtl", "newmtl red\nKd 1 0 0");
  folder.write("2.mtl", "newmtl blue\nKd 0 0 1");
  const Model model =
      loadModel(folder.write("a.obj", "mtllib 1.mtl 2.mtl\n" + kCorners + "usemtl blue\nf 1 2 3"));
  CHECK(model.materials.at(0).baseColor == glm::vec4(0, 0, 1, 1));
}

TEST_CASE("MTL: Kd is sRGB, and d wins over Tr") {
  Textured file;
  CHECK(file.load("Kd 0.5").baseColor.g == doctest::Approx(0.21404));
  CHECK(file.load("d 1").alphaMode == AlphaMode::Opaque);
  CHECK(file.load("d 0.25").alphaMode == AlphaMode::Blend);
  CHECK(file.load("Tr 0.25").baseColor.a == 0.75f);
  CHECK(file.load("d 1\nTr 1").baseColor.a == 1);
  CHECK(file.load("Tr 1").alphaMode == AlphaMode::Opaque);
  CHECK(file.load("Ks 1 1 1\nNs 30").roughness == 0.5f);
}

TEST_CASE("MTL: Blender's Ns is 1000 (1 - roughness)^2, its Ka metalness, and its map_Ns a roughness map") {
  const ModelFolder folder;
  folder.write("t.pgm", greyRow({7}));
  const auto load = [&](const std::string& comment, const std::string& statements) {
    folder.write("a.mtl", comment + "\nnewmtl a\nKs 0.5 0.5 0.5\n" + statements);
    return loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl a\n" + kCorners + "f 1 2 3"))
        .materials.at(0);
  };
  const std::string blender = "# Blender 4.2.1 LTS MTL File: 'None'";
  CHECK(load(blender, "Ns 250").roughness == 0.5F);
  CHECK(load(blender, "Ka 0.75 0.75 0.75\nillum 3").metallic == 0.75F);
  CHECK(load(blender, "Ka 1 1 1\nillum 2").metallic == 0);
  CHECK(load(blender, "map_Ns t.pgm").metallicRoughnessTexture);
  CHECK(load(blender, "map_refl t.pgm").metallic == 1);
  CHECK_FALSE(load("# Another program", "map_Ns t.pgm\nrefl t.pgm").metallicRoughnessTexture);
}

TEST_CASE("MTL: a texture shows as it is without Kd or with a black one, and -s and -o place it") {
  Textured file;
  file.folder.write("t.pgm", greyRow({7}));
  CHECK(file.load("map_Kd t.pgm").baseColor == glm::vec4(1));
  CHECK(file.load("Kd 0 0 0\nmap_Kd t.pgm").baseColor == glm::vec4(1));
  // OBJ's (1, 0.25) goes to (2.5, 0.875).
  CHECK(file.load("map_Kd -s 2 3 1 -o 0.5 0.125 t.pgm").baseColorTexture.uvTransform *
            glm::vec3(1, 0.75, 1) ==
        glm::vec2(2.5, 0.125));
}

TEST_CASE("MTL: grey maps become the channels that glTF has for them") {
  Textured file;
  file.folder.write("color.pgm", greyRow({7}));
  file.folder.write("cutout.pgm", greyRow({0, 255}));
  file.folder.write("ramp.pgm", greyRow({0, 64, 128, 192}));
  Material material =
      file.load("map_Kd color.pgm\nmap_d cutout.pgm\nmap_Pr ramp.pgm\nmap_Pm color.pgm\nbump ramp.pgm");
  CHECK(material.alphaMode == AlphaMode::Mask);
  CHECK(file.image(material.baseColorTexture)(0, 0) == Rgba8(7, 7, 7, 0));
  CHECK(file.image(material.baseColorTexture)(1, 0) == Rgba8(7, 7, 7, 255));
  CHECK(file.image(material.metallicRoughnessTexture)(1, 0) == Rgba8(255, 64, 7, 255));
  // Ground that rises to the right at 45 degrees faces left.
  const glm::dvec3 normal = glm::dvec3(file.image(material.normalTexture)(1, 0)) / 127.5 - 1.0;
  CHECK(isNear(normal, {-0.707, 0, 0.707}, 0.02));
  CHECK(file.load("map_d ramp.pgm").alphaMode == AlphaMode::Blend);
}

TEST_CASE("MTL: what is missing is drawn plain, with a warning that names it") {
  Textured file;
  CHECK(file.load("Kd 0 0 0\nmap_Kd gone.png").baseColor.r > 0.5f);
  CHECK_SAYS(allWarnings(file.model), "'gone.png' was not found");
  const Model model = parse("a.obj", "mtllib gone too.mtl\nusemtl m\n" + kCorners + "f 1 2 3");
  CHECK(model.materials.at(0).metallic == 0);
  CHECK(model.warnings.size() == 1);
  CHECK_SAYS(allWarnings(model), "'gone too.mtl' was not found");
}

TEST_CASE("MTL: a texture in a format that is not read gives a warning, and the surface is drawn plain") {
  const ModelFolder folder;
  folder.write("a.mtl", "newmtl a\nmap_Kd wood.dds");
  folder.write("wood.dds", "DDS |");
  const Model model = loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\np 1"));
  CHECK(model.images.empty());
  CHECK_SAYS(allWarnings(model), "'wood.dds' is not a PNG");
}

TEST_CASE("MTL: a file's name may have escaped spaces or quotes, alone or in a list") {
  const ModelFolder folder;
  folder.write("old wood.pgm", greyRow({7}));
  folder.write("my red.mtl", "newmtl red\nKd 1 0 0");
  folder.write("my wood.mtl", "newmtl wood\nmap_Kd old\\ wood.pgm");
  for (const std::string list :
       {R"(my\ wood.mtl)", R"(my\ red.mtl my\ wood.mtl)", R"("my red.mtl" "my wood.mtl")"}) {
    const Model model =
        loadModel(folder.write("a.obj", fmt::format("mtllib {}\nusemtl wood\n{}f 1 2 3", list, kCorners)));
    CHECK(allWarnings(model).empty());
    CHECK(model.materials.at(0).baseColorTexture);
  }
}

TEST_CASE("MTL: Kd tints a texture, unless it is the texture's mean or its writer means no tint") {
  Textured file;
  file.writePng<3>("t.png", {{255, 102, 0}, {153, 102, 102}});
  file.writePng<4>("leaf.png", {{51, 204, 0, 255}, {255, 255, 255, 0}});
  CHECK(file.load("Kd 0.8 0.4 0.2\nmap_Kd t.png").baseColor == glm::vec4(1));
  CHECK(file.load("Kd 0.2 0.8 0\nmap_Kd leaf.png").baseColor == glm::vec4(1));
  CHECK(file.load("Kd 0 1 0\nmap_Kd t.png").baseColor == glm::vec4(0, 1, 0, 1));
  for (const char* header :
       {"#\n## Alias OBJ Material File\n# Exported from SketchUp, (c) 2000-2012 Trimble\n",
        "# 3ds Max Wavefront OBJ Exporter v0.97b - (c)2007 guruware\n",
        "#\n# Wavefront material file\n# Converted by Meshlab Group\n", "# Blender MTL File: 'a.blend'\n"}) {
    file.header = header;
    CHECK(file.load("Kd 0 1 0\nmap_Kd t.png").baseColor == glm::vec4(1));
  }
}

TEST_CASE(
    "MTL: Blender's colours are linear, its Ke holds the strength, and its Ks is half the specular factor") {
  Textured file{.header = kBlender};
  CHECK(file.load("Kd 0.5 0.25 0.125").baseColor == glm::vec4(0.5, 0.25, 0.125, 1));
  const Material lamp = file.load("Ke 8 2 0.5");
  CHECK(lamp.emissive * lamp.emissiveStrength == glm::vec3(8, 2, 0.5));
  CHECK(file.load("Ks 0.5 0.5 0.5").specular.factor == 1);
  CHECK(file.load("Ks 0 0 0\nNs 1000").specular.factor == 0);
}

TEST_CASE("MTL: a scanner's material with no highlight is matte") {
  CHECK(Textured().load("Ka 1 1 1\nKd 1 1 1\nd 1\nNs 0\nillum 1").roughness == 1);
}

TEST_CASE("MTL: the classic shadings show Kd as it is stored, whoever wrote it") {
  for (const std::string& header : {std::string(), kBlender}) {
    Textured file{.header = header};
    file.load("Kd 0.2 0.4 0.8");
    CHECK(unlitColorFrom(1, file.model) == Rgba8(51, 102, 204, 255));
  }
}

TEST_CASE("MTL: the alpha of map_Kd is opacity, with no map_d or with the same file as map_d") {
  Textured file;
  file.writePng<4>("leaf.png", {{9, 9, 9, 0}, {9, 9, 9, 255}});
  file.writePng<4>("glass.png", {{9, 9, 9, 100}});
  file.writePng<4>("navy.png", {{0, 0, 90, 255}});
  file.writePng<4>("unset.png", {{9, 9, 9, 0}});
  for (const auto& [name, mode] :
       {std::pair("leaf.png", AlphaMode::Mask), std::pair("glass.png", AlphaMode::Blend),
        std::pair("navy.png", AlphaMode::Opaque)}) {
    CHECK(file.load(fmt::format("map_Kd {}", name)).alphaMode == mode);
    CHECK(file.load(fmt::format("map_Kd {0}\nmap_d ./{0}", name)).alphaMode == mode);
  }
  CHECK(file.load("map_Kd unset.png").alphaMode == AlphaMode::Opaque);

  const Material leaf = file.load("d 0\nmap_Kd leaf.png\nmap_d leaf.png");
  CHECK(leaf.baseColor.a == 1);
  // First the pixels that the reader kept, then the file again.
  for (int time = 0; time < 2; ++time) CHECK(file.image(leaf.baseColorTexture)(0, 0) == Rgba8(9, 9, 9, 0));
}

TEST_CASE("MTL: a dense mesh is cut out only if its triangles reach the transparent texels") {
  Textured file;
  file.writePng<4>("atlas.png", {{9, 9, 9, 255}, {9, 9, 9, 255}, {0, 0, 0, 0}, {0, 0, 0, 0}});
  for (const auto& [right, mode] : {std::pair(0.5, AlphaMode::Opaque), std::pair(0.8, AlphaMode::Mask)}) {
    file.geometry = kCorners + fmt::format("vt 0 0\nvt {} 0\nvt 0 1\n", right);
    for (int face = 0; face < 5000; ++face) file.geometry += "f 1/1 2/2 3/3\n";
    CHECK(file.load("map_Kd atlas.png").alphaMode == mode);
  }
}

TEST_CASE("MTL: -imfchan picks the channel of a scalar map, and the default is luminance") {
  Textured file;
  file.writePng<4>("t.png", {{200, 100, 50, 30}});
  // 0.2126 x 200 + 0.7152 x 100 + 0.0722 x 50 = 117.65
  for (const auto& [letter, value] : {std::pair('r', 200), {'g', 100}, {'B', 50}, {'m', 30}, {'l', 118}}) {
    const Material material =
        file.load(fmt::format("map_d -imfchan {0} t.png\nmap_Pr -imfchan {0} t.png", letter));
    CHECK(file.image(material.baseColorTexture)(0, 0).a == value);
    CHECK(file.image(material.metallicRoughnessTexture)(0, 0).g == value);
  }
  CHECK(file.image(file.load("map_Pr t.png").metallicRoughnessTexture)(0, 0).g == 118);
  CHECK(file.image(file.load("map_Pr t.png\nmap_Pm t.png").metallicRoughnessTexture)(0, 0) ==
        Rgba8(255, 100, 50, 255));

  file.writePng<3>("red ramp.png", {{0, 9, 9}, {64, 9, 9}, {128, 9, 9}});
  file.load("bump -imfchan r red ramp.png");
  CHECK(isNear(file.normalAt(1), {-0.707, 0, 0.707}, 0.02));
}

TEST_CASE("MTL: a bump map holds heights, unless its texels are normals") {
  using Rgb8 = glm::vec<3, uint8_t>;
  Textured file;
  for (const Rgb8 color : {Rgb8(150, 95, 50), Rgb8(40, 160, 60), Rgb8(30, 60, 200), Rgb8(100, 150, 230)}) {
    file.writePng<3>("t.png", {color});
    file.load("bump t.png");
    CHECK(isNear(file.normalAt(0), {0, 0, 1}, 0.01));
  }
  // The rest is the black between an atlas's charts.
  file.writePng<3>("t.png", {{128, 204, 230}, Rgb8(0), Rgb8(0), Rgb8(0)});
  for (const char* statements : {"map_Bump t.png", "norm t.png\nbump gone.png"}) {
    file.load(statements);
    CHECK(isNear(file.normalAt(0), {0, 0.6, 0.8}, 0.01));
  }
  file.load("map_Kd t.png\nbump t.png");
  CHECK(isNear(file.normalAt(0), {0, 0, 1}, 0.01));
}

TEST_CASE("MTL: colours held twice show once: a texture before the vertices, and the vertices before Kd") {
  Textured file;
  file.folder.write("t.pgm", greyRow({70}));
  const auto shown = [&](const std::string& color, const std::string& statements) {
    file.geometry = fmt::format("v 0 0 0 {0}\nv 1 0 0 {0}\nv 0 0.5 0 {0}\nvt 0 0\nf 1/1 2/1 3/1", color);
    file.load(statements);
    return unlitColorFrom(1, file.model);
  };
  CHECK(shown("0.8 0.4 0.2", "map_Kd t.pgm") == Rgba8(70, 70, 70, 255));
  for (const char* statements : {"Kd 0.752941 0.752941 0.752941", "Kd 0.8 0.4 0.2", "map_Kd gone.pgm"})
    CHECK(shown("0.8 0.4 0.2", statements) == Rgba8(204, 102, 51, 255));
  CHECK(shown("1 1 1", "Kd 0.2 0.2 0.2") == Rgba8(51, 51, 51, 255));
  CHECK(shown("0.4 0.4 0.4", "Kd 1 0 0") == Rgba8(102, 0, 0, 255));
}

TEST_CASE("MTL: an object without vertex colours keeps the Kd that it shares with a painted one") {
  Textured file{.geometry = kCorners + "f 1 2 3\no painted\nv 5 0 0 1 0 0\np 4"};
  CHECK(file.load("Kd 0 0 1").baseColor == glm::vec4(0, 0, 1, 1));
  CHECK(file.model.materials.at(file.model.meshes.at(1).primitives.at(0).material).baseColor == glm::vec4(1));
}

TEST_CASE("MTL: each of two faces back to back shows its own material") {
  Textured file{.geometry = kCorners + "f 1 2 3\nusemtl back\nf 3 2 1"};
  file.load("Kd 1 0 0\nnewmtl back\nKd 0 0 1");
  CHECK(unlitColorFrom(1, file.model) == Rgba8(255, 0, 0, 255));
  CHECK(unlitColorFrom(-1, file.model) == Rgba8(0, 0, 255, 255));
}

}  // namespace rastrum::test
