#include <clocale>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

const std::string kVertices = "v 0 0 0\nv 1 0 0\nv 0 0.5 0\n";

struct Textured {
  ModelFolder folder;
  Model model;

  // The triangle with the only material of a library.
  const Material& load(const std::string& statements) {
    folder.write("a.mtl", "newmtl m\n" + statements);
    model =
        loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl m\n" + kVertices + "vt 0 0\nf 1/1 2/1 3/1"));
    return model.materials.at(onlyPrimitive(model).material);
  }

  Image image(const TextureUse& use) const { return decodeImage(model.images.at(use.image)); }
};

}  // namespace

TEST_CASE("OBJ: every spelling of a triangle gives the same triangle") {
  const std::string spellings[] = {
      kVertices + "f 1 2 3",
      kVertices + "f -3 -2 -1\nv 9 9 9\n",
      kVertices + "vn 0 0 1\nf 1//1 2//1 3//1",
      kVertices + "f 1/1/1 2/2/2 3/3/3",
      kVertices + "f 1/ 2// +3",
      kVertices + "f\u00A01\u00A0 2 3",
      kVertices + "f 1 \\\n 2 \\ \r\n3",
      kVertices + "# from C:\\models\\\nf 1 2 3 # last",
      "f 1 2 3\n" + kVertices,
      "\xEF\xBB\xBF" + kVertices + "f 1 2 3",
      "\tv\t0\t0\t0\r\n\r\n  v  1 0 0#x\r\nv 0 .5 0 \r\nf 1 2 3\r\n\x1A",
      "v 0 0 0\rv 1 0 0\rv 0 0.5 0\rf 1 2 3\r",
      "v -0 0. 0 1\nv +1 0 0 1\nv 0 500e-3 0E+0 1\nf 1 2 3",
      "V 0,0 0 0\nV 1,0 0 0\nV 0 0,5 0\nF 1 2 3",
  };
  for (const std::string& text : spellings) {
    CAPTURE(text);
    const Model model = parse("a.obj", text);
    CHECK(cornersOf(model) == kTriangle);
    CHECK(allWarnings(model).empty());
  }
  std::string utf16 = "\xFF\xFE";
  for (const char c : spellings[0]) utf16 += {c, '\0'};
  CHECK(cornersOf(parse("a.obj", utf16)) == kTriangle);
}

TEST_CASE("OBJ: lines, points and loose vertices are drawn") {
  const Model model = parse("a.obj", kVertices + "l 1 2 3\np 2 -1");
  const std::vector<Primitive>& primitives = model.meshes.at(0).primitives;
  CHECK((primitives.at(0).topology == Topology::Lines && primitives.at(1).topology == Topology::Points));
  CHECK(cornersOf(model) ==
        Points{kTriangle[0], kTriangle[1], kTriangle[1], kTriangle[2], kTriangle[1], kTriangle[2]});
  CHECK(onlyPrimitive(parse("a.obj", kVertices)).topology == Topology::Points);
}

TEST_CASE("OBJ: colours and normals are kept where given") {
  const Primitive primitive =
      onlyPrimitive(parse("a.obj", "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0\nvn 0 2 0\nf 1//1 2//1 3//1\nf 1 2 3"));
  CHECK(primitive.colorsAreSrgb);
  CHECK(atCorners(primitive, primitive.colors)[0] == glm::vec4(1));
  CHECK(atCorners(primitive, primitive.colors)[1] == glm::vec4(1, 0.5, 0, 1));
  CHECK(atCorners(primitive, primitive.normals)[0] == glm::vec3(0, 1, 0));
  CHECK(atCorners(primitive, primitive.normals)[3] == glm::vec3(0, 0, 1));
  CHECK(onlyPrimitive(parse("a.obj", "v 0 0 0 255 51 0")).colors.at(0) == glm::vec4(1, 0.2f, 0, 1));
}

TEST_CASE("OBJ: V counts from the bottom of the image") {
  const Model model = parse("a.obj", kVertices + "vt 0.5 0.25\nf 1/1 2/1 3/1");
  CHECK(onlyPrimitive(model).uvSets.at(0)[0] == glm::vec2(0.5, 0.75));
}

TEST_CASE("OBJ: each object is a named node") {
  const Model model = parse("a.obj", kVertices + "o front door\nf 1 2 3\no empty\no roof\ng tiles\nf 3 2 1");
  REQUIRE(model.nodes.size() == 2);
  CHECK((model.nodes[0].name == "front door" && model.nodes[1].name == "roof"));
}

TEST_CASE("OBJ: survey coordinates keep their millimetres") {
  const Model model = parse("a.obj", "v 5400000.001 0 0\nv 5400001.002 0 0\nv 5400000 1 0\nf 1 2 3");
  CHECK(isNear(model.nodes.at(0).transform.translation + glm::dvec3(cornersOf(model)[1]), {5400001.002, 0, 0},
               1e-6));
}

TEST_CASE("OBJ: an error names the line and the value") {
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 4"), "a.obj: line 4: there is no vertex 4");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 -4"), "line 4: there is no vertex -4");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 0 1 2"), "counts from 1");
  CHECK_SAYS(errorOf("a.obj", kVertices + "f 1 2 999999999"), "no vertex 999999999");
  CHECK_SAYS(errorOf("a.obj", kVertices + "vn 0 0 1\nf 1//1 2//1 3//2"), "line 5: there is no normal 2");
  CHECK_SAYS(errorOf("a.obj", "v 1,2,3"), "line 1: '1,2,3' is not a number");
  CHECK_SAYS(errorOf("a.obj", "\nv 1 2"), "line 2: a number is missing");
  CHECK_SAYS(errorOf("a.obj", "<html>"), "no vertices");
}

TEST_CASE("MTL: names may hold spaces, backslashes, another case and the author's folders") {
  const ModelFolder folder;
  const std::filesystem::path texture = folder.write("maps/old wood.pgm", greyRow({7}));
  for (const std::string map : {"maps/old wood.pgm", "MAPS\\Old Wood.PGM", "\"maps/old wood.pgm\"",
                                "-s 2 2 -bm 1 -clamp on maps/old wood.pgm # oak",
                                "C:\\Users\\me\\maps\\old wood.pgm", "/home/me/maps/old wood.pgm"}) {
    folder.write("my things.mtl", "newmtl Material #24\r\nnewmtl Material #25\r\n\tmap_Kd " + map + "\r\n");
    const Model model = loadModel(
        folder.write("a.obj", "mtllib My Things.MTL\nusemtl Material #25\n" + kVertices + "f 1 2 3"));
    CHECK(allWarnings(model).empty());
    CHECK(model.images.at(model.materials.at(0).baseColorTexture.image).source.path == texture);
  }
}

TEST_CASE("MTL: mtllib may name several libraries") {
  const ModelFolder folder;
  folder.write("1.mtl", "newmtl red\nKd 1 0 0");
  folder.write("2.mtl", "newmtl blue\nKd 0 0 1");
  const Model model =
      loadModel(folder.write("a.obj", "mtllib 1.mtl 2.mtl\n" + kVertices + "usemtl blue\nf 1 2 3"));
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
    return loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl a\n" + kVertices + "f 1 2 3"))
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
  const Model model = parse("a.obj", "mtllib gone too.mtl\nusemtl m\n" + kVertices + "f 1 2 3");
  CHECK(model.materials.at(0).metallic == 0);
  CHECK(model.warnings.size() == 1);
  CHECK_SAYS(allWarnings(model), "'gone too.mtl' was not found");
}

TEST_CASE("a locale with decimal commas makes no difference") {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // The C library's too, where it is installed.
  CHECK(cornersOf(parse("a.obj", kVertices + "f 1 2 3")) == kTriangle);
  CHECK(Gltf().set("/nodes/0/scale", "[0.5, 1, 1]").load().nodes[0].transform.scale.x == 0.5);
  std::locale::global(before);
}

TEST_CASE("MTL: a texture in a format that is not read gives a warning, and the surface is drawn plain") {
  const ModelFolder folder;
  folder.write("a.mtl", "newmtl a\nmap_Kd wood.dds");
  folder.write("wood.dds", "DDS |");
  const Model model = loadModel(folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\np 1"));
  CHECK(model.images.empty());
  CHECK_SAYS(allWarnings(model), "'wood.dds' is not a PNG");
}

}  // namespace rastrum::test
