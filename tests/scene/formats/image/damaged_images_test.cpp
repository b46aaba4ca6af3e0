// Each test draws a model with a damaged image, and the same model with that image missing.
#include "raster/renderer.h"
#include "scene/camera.h"
#include "scene/model_painter.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

// Its header is sound, so only decoding finds the fault.
constexpr std::string_view kCutImage = "P5 2 2 255 A";

struct Outcome {
  Image picture;
  std::string warnings;
};

// kTriangle, from the front.
Outcome outcomeOf(Model model) {
  static std::shared_ptr<const Environment> studio;
  Renderer renderer({.threads = 2});
  std::string warnings = allWarnings(model);
  ModelPainter painter(std::make_shared<Model>(std::move(model)), {.environment = studio},
                       renderer.threads());
  studio = painter.settings().environment;
  for (const std::string& warning : painter.warnings()) warnings += warning;
  Camera camera;
  camera.lookAt({0.3, 0.2, 1}, {0.3, 0.2, 0});
  Framebuffer target({16, 16});
  renderer.render(target, {}, [&](Frame& frame) { painter.draw(frame, camera.view(1, painter.bounds())); });
  return {target.color(), warnings};
}

// Textures 0 and 1 have images 0 and 1, of which the second is sound.
Gltf withFirstImage(std::string_view uri) {
  Gltf file;
  file.setInPrimitive("/attributes/NORMAL", file.addFloats(Points(3, {0, 0, 1})));
  file.setInPrimitive("/attributes/TEXCOORD_0",
                      file.addFloats(std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}}));
  file.setInPrimitive("/material", "0")
      .set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.8, 0.2, 0.1, 1]")
      .set("/textures", R"([{"source": 0}, {"source": 1}])")
      .set("/images", fmt::format(R"([{{"uri": "{}"}}, {{"uri": "data:,P5 2 2 255 Azaq"}}])", uri));
  return file;
}

const std::string kBadUris[] = {fmt::format("data:,{}", kCutImage), "data:,DDS |", "data:,",
                                "data:;base64,*"};

}  // namespace

TEST_CASE("a damaged glTF image gives a warning that names it, and the picture without that texture") {
  const char* slots[] = {"/normalTexture",
                         "/pbrMetallicRoughness/metallicRoughnessTexture",
                         "/pbrMetallicRoughness/baseColorTexture",
                         "/occlusionTexture",
                         "/emissiveTexture",
                         "/extensions/KHR_materials_specular/specularColorTexture"};
  for (const std::string& uri : kBadUris)
    for (const std::string slot : slots) {
      INFO(uri, " as ", slot);
      Gltf file = withFirstImage(uri);
      // These two share a texture when both are sound.
      for (const std::string partner : {slots[0], slots[1]})
        file.set("/materials/0" + partner, R"({"index": 1})");
      const Outcome damaged = outcomeOf(file.set("/materials/0" + slot, R"({"index": 0})").load());
      CHECK_SAYS(damaged.warnings, "images[0]");
      CHECK(damaged.picture == outcomeOf(file.set("/materials/0" + slot, "null").load()).picture);
    }
}

TEST_CASE("a glTF texture takes an extension's image, and its fallback if that is damaged") {
  for (const char* extension : {"KHR_texture_basisu", "EXT_texture_avif", "EXT_texture_webp"}) {
    const auto outcome = [&](std::string_view uri, std::string_view texture) {
      return outcomeOf(withFirstImage(uri)
                           .set("/materials/0/pbrMetallicRoughness/baseColorTexture", R"({"index": 0})")
                           .set("/textures/0", texture)
                           .load());
    };
    const std::string both =
        fmt::format(R"({{"source": 1, "extensions": {{"{}": {{"source": 0}}}}}})", extension);
    const char* sound = "data:,P5 1 1 255 0";
    CHECK(outcome(sound, both).picture == outcome(sound, R"({"source": 0})").picture);
    for (const std::string& uri : kBadUris) {
      const Outcome damaged = outcome(uri, both);
      CHECK_SAYS(damaged.warnings, "fallback: images[0]");
      CHECK(damaged.picture == outcome(sound, R"({"source": 1})").picture);
    }
  }
}

TEST_CASE("a damaged MTL map is drawn as a missing one, and spares the maps that share its texture") {
  for (const char* map : {"map_Kd", "map_d", "map_Pr", "map_Pm", "map_Ke", "bump"}) {
    INFO(std::string(map));
    const ModelFolder folder;
    folder.write("sound.pgm", greyRow({90, 200}));
    folder.write("a.mtl", fmt::format("newmtl a\nKd 0.8 0.2 0.1\nKe 0 0 0.3\nPr 0.3\nPm 0.2\n"
                                      "map_Pr sound.pgm\nmap_Pm sound.pgm\n{} cut.pgm\n",
                                      map));
    const auto path = folder.write(
        "a.obj",
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 0.5 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3");
    const Outcome missing = outcomeOf(loadModel(path));
    folder.write("cut.pgm", kCutImage);
    const Outcome damaged = outcomeOf(loadModel(path));
    CHECK_SAYS(damaged.warnings, "cut.pgm");
    CHECK(damaged.picture == missing.picture);
  }
}

TEST_CASE("a PLY scan whose texture is damaged keeps its vertex colours") {
  const ModelFolder folder;
  folder.write("cut.pgm", kCutImage);
  const Model model = loadModel(folder.write(
      "a.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile cut.pgm\nelement vertex 1\nproperty float x\nproperty "
      "float y\n"
      "property float z\nproperty float s\nproperty float t\nproperty uchar red\nproperty uchar green\n"
      "property uchar blue\nend_header\n0 0 0 0 0 255 0 0\n"));
  CHECK_SAYS(allWarnings(model), "cut.pgm");
  CHECK(onlyPrimitive(model).colors.at(0) == glm::vec4(1, 0, 0, 1));
}

}  // namespace rastrum::test
