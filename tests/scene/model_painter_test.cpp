#include "scene/model_painter.h"

#include <cmath>

#include "raster/renderer.h"
#include "scene/drawing/draw_list.h"
#include "scene/framing.h"
#include "tests/scene/formats/fixtures.h"
#include "tests/scene/pointer_animation.h"

namespace rastrum::test {
namespace {

// The unlit colour at the triangle's centroid, from the front, on black.
Rgba8 paintedColor(const Gltf& file, double centroidX = 1.0 / 3, const Moment& moment = {}) {
  Renderer renderer({.threads = 2});
  ModelPainter painter(std::make_shared<Model>(file.load()),
                       {.shading = Shading::Unlit, .background = {0, 0, 0, 1}}, renderer.threads(), moment);
  Camera camera{.fovDegrees = 1};
  camera.lookAt({centroidX, 1.0 / 6, 1}, {centroidX, 1.0 / 6, 0});
  Framebuffer target({1, 1});
  renderer.render(target, {}, [&](Frame& frame) { painter.draw(frame, camera.view(1, painter.bounds())); });
  return target.color()(0, 0);
}

Bounds framedBoundsOf(const Points& positions, const char* mode = "4") {
  Gltf file;
  file.setInPrimitive("/attributes/POSITION", file.addFloats(positions)).setInPrimitive("/mode", mode);
  ThreadPool threads(1);
  return ModelPainter(std::make_shared<Model>(file.load()), {.shading = Shading::Unlit}, threads)
      .framedBounds();
}

Points withTwoTriangles(const Points& more) {
  Points points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0}};
  points.insert(points.end(), more.begin(), more.end());
  return points;
}

}  // namespace

TEST_CASE("a morph target moves colours, with no alpha unless it has one, and no further than 0 or 1") {
  Gltf file;
  file.setInPrimitive("/attributes/COLOR_0",
                      file.addFloats(std::vector(3, glm::vec4(0.2f, 0.8f, 0.2f, 0.4f))));
  file.setInPrimitive("/targets/0/COLOR_0", file.addFloats(Points(3, {0.8f, 2, -2})));
  file.set("/meshes/0/weights", "[0.5]")
      .set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 0.2, 1, 1]");
  CHECK(paintedColor(file.setInPrimitive("/material", "0")) == Rgba8(153, 51, 0, 255));
  CHECK(paintedColor(file.set("/materials/0/alphaMode", R"("MASK")")) == Rgba8(0, 0, 0, 255));
}

TEST_CASE("a morph target moves the UV set that a texture reads") {
  Gltf file;
  const auto uvs = [&](float u) { return file.addFloats(std::vector(3, glm::vec2(u, 0))); };
  file.setInPrimitive("/attributes/TEXCOORD_0", uvs(0)).setInPrimitive("/attributes/TEXCOORD_1", uvs(0.25f));
  file.setInPrimitive("/targets/0/TEXCOORD_1", uvs(1))
      .setInPrimitive("/material", "0")
      .set("/materials/0/pbrMetallicRoughness/baseColorTexture", R"({"index": 0, "texCoord": 1})")
      .set("/textures/0/source", "0")
      .set("/images/0/uri", R"("data:,P5 2 1 255 Az")");
  CHECK(paintedColor(file).r == 'A');
  CHECK(paintedColor(file.set("/meshes/0/weights", "[0.5]")).r == 'z');
}

TEST_CASE("a mirrored skeleton keeps its mesh's front faces outward") {
  Gltf file;
  file.setInPrimitive("/attributes/JOINTS_0", file.addAccessor("", 5121, "VEC4", 3));
  file.setInPrimitive("/attributes/WEIGHTS_0", file.addFloats(std::vector(3, glm::vec4(1, 0, 0, 0))));
  file.set("/nodes", R"([{"scale": [-1, 1, 1], "children": [1, 2]}, {"mesh": 0, "skin": 0}, {}])")
      .set("/skins/0/joints", "[2]");
  CHECK(paintedColor(file, -1.0 / 3) == Rgba8(255));
}

TEST_CASE("a painter's bounds fit the turned vertices, and leave out a node whose place overflows") {
  Gltf file;
  file.set("/nodes", R"([{"mesh": 0, "rotation": [0, 0, 0.3826834324, 0.9238795325]},
      {"children": [2], "scale": [1e300, 1, 1]}, {"mesh": 0, "translation": [1e300, 0, 0]}])")
      .set("/scenes/0/nodes", "[0, 1]");
  ThreadPool threads(1);
  const ModelPainter painter(std::make_shared<Model>(file.load()), {.shading = Shading::Unlit}, threads);
  CHECK(isNear(painter.bounds().high, std::sqrt(0.5) * glm::dvec3(1, 1, 0)));
}

TEST_CASE("a stray vertex is not framed, whether faces use it or not") {
  const glm::vec3 stray(1e6F, -3e5F, 0);
  for (const Bounds& bounds :
       {framedBoundsOf(withTwoTriangles({stray})), framedBoundsOf(withTwoTriangles({stray}), "0"),
        framedBoundsOf(withTwoTriangles({{0, 0, 0}, {1, 0, 0}, stray, {0, 1, 0}, stray, {1, 0, 0}}))}) {
    CHECK(bounds.low == glm::dvec3(0));
    CHECK(bounds.high == glm::dvec3(1));
  }
}

TEST_CASE("a small far part, a far edge and a lone sliver are framed whole") {
  CHECK(framedBoundsOf(withTwoTriangles({{999, 0, 0}, {1000, 0, 0}, {999, 1, 0}})).high.x == 1000);
  CHECK(framedBoundsOf(withTwoTriangles({{0, 0, 0}, {1000, 0, 0}, {1000, 1, 0}})).high.x == 1000);
  CHECK(framedBoundsOf({{0, 0, 0}, {0, 1, 0}, {1000, 0, 0}}).high.x == 1000);
}

TEST_CASE("pointers animate a material's factor and a texture's placement") {
  Gltf file;
  file.setInPrimitive("/attributes/TEXCOORD_0", file.addFloats(std::vector(3, glm::vec2(0.125f, 0))))
      .setInPrimitive("/material", "0")
      .set("/materials/0/pbrMetallicRoughness/baseColorTexture",
           R"({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 1]}}})")
      .set("/textures/0/source", "0")
      .set("/images/0/uri", R"("data:,P5 2 1 255 Az")");
  animatePointer(file,
                 "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
                 file.addFloats<glm::vec2>({{0, 0}, {1, 0}}));
  animatePointer(file, "/materials/0/pbrMetallicRoughness/baseColorFactor",
                 file.addFloats<glm::vec4>({{1, 1, 1, 1}, {1, 0, 1, 1}}));
  CHECK(paintedColor(file) == Rgba8('A', 'A', 'A', 255));
  CHECK(paintedColor(file, 1.0 / 3, {.animation = 0, .seconds = 0.5}) == Rgba8('z', 'z' / 2, 'z', 255));
}

TEST_CASE("normals and tangents that a morph target ruins are made from the morphed faces") {
  Gltf file;
  file.setInPrimitive("/attributes/NORMAL", file.addFloats(Points(3, {0, 0, 1})));
  file.setInPrimitive("/targets/0/POSITION", file.addFloats<glm::vec3>({{0, 0, 0}, {0, 0, -1}, {0, 0, 0}}));
  file.setInPrimitive("/targets/0/NORMAL", file.addFloats<glm::vec3>({{0, 0, -1}, {NAN, 0, 0}, {0, 0, -1}}));
  file.setInPrimitive("/attributes/TANGENT", file.addFloats(std::vector(3, glm::vec4(1, 0, 0, 1))));
  file.setInPrimitive("/attributes/TEXCOORD_0", file.addFloats<glm::vec2>({{0, 1}, {1, 1}, {0, 0}}));
  file.setInPrimitive("/targets/0/TANGENT", file.addFloats(Points(3, {-1, 0, 0})));
  ThreadPool threads(1);
  Scene scene{{.shading = Shading::Unlit}};
  scene.add({.asset = std::make_shared<Asset>(file.set("/meshes/0/weights", "[1]").load())});
  DrawList drawList;
  drawList.update(scene, threads);
  REQUIRE(drawList.items.size() == 1);
  const auto& attributes = drawList.items[0].geometry->attributes;
  for (size_t vertex = 0; vertex < 3; ++vertex) {
    CHECK(isNear(attributes[kNormalSlot][vertex], std::sqrt(0.5) * glm::dvec3(1, 0, 1)));
    CHECK(isNear(attributes[kTangentSlot][vertex], std::sqrt(0.5) * glm::dvec3(1, 0, -1)));
  }
}

}  // namespace rastrum::test
