// Blended surfaces and glass, in linear light and before a transparent background.
#include <doctest/doctest.h>

#include "scene/straight_alpha.h"
#include "tests/scene/shading/rig.h"

namespace rastrum::test {
namespace {

const Material kClearPane{
    .metallic = 0, .roughness = 0, .specular = kNoSpecular, .transmission = {.factor = 1}};

// How far a pixel's colour is from the bytes of this light.
double distanceFrom(Rgba8 pixel, glm::dvec3 light) {
  return std::max({std::abs(pixel.r - encodedByte(light.r)), std::abs(pixel.g - encodedByte(light.g)),
                   std::abs(pixel.b - encodedByte(light.b))});
}

// One mesh of a red and a green square, each half opaque. Red is in front on the right, and green on the
// left.
Rig crossingSquares() {
  Rig rig({.alphaMode = AlphaMode::Blend, .unlit = true}, 0);
  Primitive& mesh = rig.square();
  mesh = {.indices = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}, .bounds = {glm::vec3(-1), glm::vec3(1)}};
  for (const float slope : {1.0F, -1.0F}) {
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      mesh.positions.emplace_back(corner, slope * corner.x);
      mesh.colors.emplace_back(slope > 0, slope < 0, 0, 0.5F);
    }
  }
  return rig;
}

}  // namespace

TEST_CASE("blended draws go from back to front, and an opaque one ignores its alpha") {
  Rig rig({.baseColor = {1, 0, 0, 0.5F}, .alphaMode = AlphaMode::Blend, .unlit = true}, 0);
  rig.model.materials.push_back({.baseColor = {0, 1, 0, 0.5F}, .alphaMode = AlphaMode::Blend, .unlit = true});
  rig.model.meshes.push_back(rig.model.meshes[0]);
  rig.model.meshes[1].primitives[0].material = 1;
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, -1}}, .mesh = 1});
  CHECK(distanceFrom(rig.middle(), {0.5, 0.25, 0}) < 0.6);
  rig.model.materials[0].alphaMode = AlphaMode::Opaque;
  rig.settings.background = glm::vec4(0);
  CHECK(rig.middle() == Rgba8(255, 0, 0, 255));
}

TEST_CASE("over a transparent background, smooth edges have no dark rim") {
  Rig rig({.unlit = true});
  rig.settings.background = glm::vec4(0);
  Image picture = rig.draw(4);
  straightenAlpha(picture, Format::Srgb8Alpha8);
  CHECK(std::ranges::any_of(picture.pixels(), [](Rgba8 pixel) { return pixel.a > 0 && pixel.a < 255; }));
  CHECK(std::ranges::all_of(picture.pixels(), [](Rgba8 pixel) { return pixel.a == 0 || pixel.r == 255; }));
}

TEST_CASE(
    "surfaces that cross within one mesh are each in front where they are nearer, in any order of "
    "triangles") {
  for (const int samples : {1, 4}) {
    Rig rig = crossingSquares();
    const Image picture = rig.draw(samples);
    CHECK(distanceFrom(picture(40, 32), {0.5, 0.25, 0}) < 0.6);
    CHECK(distanceFrom(picture(24, 32), {0.25, 0.5, 0}) < 0.6);
    std::ranges::rotate(rig.square().indices, rig.square().indices.begin() + 6);
    const Image turned = rig.draw(samples);
    CHECK((turned(40, 32) == picture(40, 32) && turned(24, 32) == picture(24, 32)));
  }
}

TEST_CASE("the classic shadings blend stored values in the order of the triangles") {
  Rig rig = crossingSquares();
  rig.settings.shading = Shading::Unlit;
  const Image picture = rig.draw();
  CHECK((picture(40, 32) == Rgba8(64, 128, 0, 255) && picture(24, 32) == picture(40, 32)));
}

TEST_CASE("an edge's pixel has the mean light of its samples") {
  // The square's left edge lies a quarter of a pixel into column 16, and leaves out one sample.
  CHECK(distanceFrom(Rig({.unlit = true}, 0).draw(4)(16, 32), glm::dvec3(0.75)) < 0.6);
}

TEST_CASE("a background keeps its bytes, and what is half opaque keeps its colour over none") {
  Rig rig({.baseColor = {0.5F, 0.2F, 0.05F, 0.5F}, .alphaMode = AlphaMode::Blend, .unlit = true});
  rig.settings.keepsBackground = true;
  rig.settings.background = glm::vec4(1, 51, 128, 255) / 255.0F;
  CHECK(rig.draw(4)(0, 0) == Rgba8(1, 51, 128, 255));

  rig.settings.background = glm::vec4(0);
  Image picture = rig.draw(4);
  straightenAlpha(picture, rig.settings.colorFormat());
  CHECK(distanceFrom(picture(32, 32), {0.5, 0.2, 0.05}) < 1.5);
  CHECK(picture(32, 32).a == 128);
}

TEST_CASE("glass is as transparent as the background, less what it absorbs, and opaque before a surface") {
  Rig rig(kClearPane);
  rig.settings.background = glm::vec4(0);
  CHECK(rig.middle() == Rgba8(0));

  rig.model.materials[0].baseColor = {0.8F, 0.8F, 0.8F, 1};
  CHECK(rig.middle() == Rgba8(0, 0, 0, 51));
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, -1}}, .mesh = 0});
  CHECK(std::abs(rig.middle().a - 255 * (1 - 0.8 * 0.8)) < 1);
  rig.settings.background.a = 0.5F;
  CHECK(std::abs(rig.middle().a - 255 * (1 - 0.8 * 0.8 * 0.5)) < 1);

  rig.model.materials.push_back({.unlit = true});
  rig.model.meshes.push_back(rig.model.meshes[0]);
  rig.model.meshes[1].primitives[0].material = rig.model.nodes[1].mesh = 1;
  CHECK(rig.middle().a == 255);
}

TEST_CASE("tinted glass before nothing gives its tint when the picture is put on white") {
  Rig rig(kClearPane);
  rig.model.materials[0].baseColor = {0.9F, 0.6F, 0.3F, 1};
  rig.settings.background = glm::vec4(0);
  const Rgba8 pixel = rig.middle();
  CHECK(std::abs(pixel.a - 255 * 0.7) < 1);
  CHECK(distanceFrom(pixel, glm::dvec3(0.9, 0.6, 0.3) - 0.3) < 1);
}

}  // namespace rastrum::test
