#include <doctest/doctest.h>

#include "tests/scene/shading/rig.h"

namespace rastrum::test {
namespace {

// In whole pixels.
double coveredArea(const Image& picture) {
  double area = 0;
  for (const Rgba8& pixel : picture.pixels()) area += pixel.a / 255.0;
  return area;
}

Rig clearRig(const Material& material = {.unlit = true}) {
  Rig rig(material);
  rig.side = 128;
  rig.settings.background = glm::vec4(0);
  return rig;
}

}  // namespace

TEST_CASE("the environment dims down to none, and turns as an azimuth does") {
  Rig rig(kMatteWhite);
  for (const float intensity : {0.0F, 0.5F}) {
    rig.settings.environmentIntensity = intensity;
    CHECK(rig.errorFrom(0.5 * intensity) < 1);
  }
  // Light from the half around +X, which a quarter turn back brings to the front.
  for (int y = 0; y < 64; ++y)
    for (int x = 0; x < 128; ++x) rig.sky.panorama(x, y) = glm::vec3(x >= 32 && x < 96 ? 1 : 0);
  CHECK(rig.errorFrom(0.25) < 2);
  rig.settings.environmentDegrees = -90;
  CHECK(rig.errorFrom(0.5) < 2);
}

TEST_CASE("a supersampled pixel is the mean of a larger picture's") {
  Rig rig = clearRig();
  rig.model.nodes[0].transform.rotation = glm::angleAxis(0.3, glm::dvec3(0, 0, 1));
  rig.side = 96;
  const Image large = rig.draw();
  rig.side = 32;
  rig.settings.supersample = 3;
  const Image small = rig.draw();
  for (int pixel = 0; pixel < 32 * 32; ++pixel) {
    double share = 0;
    for (int i = 0; i < 9; ++i) {
      const int x = pixel % 32 * 3 + i % 3, y = pixel / 32 * 3 + i / 3;
      share += large(x, y).a / (9 * 255.0);
    }
    CHECK(std::abs(small.pixels()[pixel].a - 255 * share) < 1);
    CHECK(std::abs(small.pixels()[pixel].r - encodedByte(share)) < 1);
  }
  rig.side = 2049;
  rig.settings.supersample = 8;
  CHECK_THROWS_AS(rig.draw(), Error);
}

TEST_CASE("a cut-out's edge covers its share of a pixel, and stays opaque there") {
  Rig rig = clearRig({.alphaMode = AlphaMode::Mask, .unlit = true});
  rig.model.materials[0].baseColorTexture = rig.addTexel(255, 255, 255);
  rig.square().colors = {{1, 1, 1, 0}, glm::vec4(1), glm::vec4(1), {1, 1, 1, 0}};
  for (const int quarters : {1, 2, 3}) {
    // Alpha rises by 1/64 in each pixel.
    rig.model.materials[0].alphaCutoff = (33 - float(quarters) / 4) / 64;
    const Image picture = rig.draw(4);
    CHECK(picture(63, 64).a == 0);
    CHECK(std::abs(picture(64, 64).a - 255 * quarters / 4) <= 1);
    CHECK(picture(65, 64) == Rgba8(255));
  }
}

TEST_CASE("a highlight thinner than a pixel is as bright wherever it falls") {
  const auto swing = [](bool antialiases) {
    Rig rig({.baseColor = glm::vec4(1), .roughness = 0}, 0);
    rig.square().normals = {{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}};
    rig.model.nodes.push_back({.light = 0});
    rig.model.lights = {{.intensity = 0.005F}};
    rig.settings = {.exposure = 1, .antialiasesShading = antialiases};
    const int onCentre = rig.middle().r;
    rig.centre.x = 1.0 / kPictureSide;
    return double(rig.middle().r) / onCentre;
  };
  CHECK(swing(false) < 0.3);
  CHECK(swing(true) > 0.7);
}

TEST_CASE("points close the surface that they sample, unless they are given a size") {
  Rig rig = clearRig();
  rig.square() = {.topology = Topology::Points, .bounds = {{-1, -1, 0}, {1, 1, 0}}};
  for (int y = 0; y <= 100; ++y)
    for (int x = 0; x <= 100; ++x) rig.square().positions.emplace_back(x / 50.0 - 1, y / 50.0 - 1, 0);
  rig.side = 512;
  CHECK(coveredArea(rig.draw(4)) == doctest::Approx(260 * 260).epsilon(0.02));
  rig.settings.shading = Shading::Unlit;
  CHECK(coveredArea(rig.draw()) == 101 * 101);

  rig.square().positions = {{0, 0, 0}};
  rig.settings.pointSize = 20;
  CHECK(coveredArea(rig.draw(4)) == 400);
  rig.settings.shading = Shading::Pbr;
  for (const int factor : {1, 2}) {
    rig.settings.supersample = factor;
    CHECK(coveredArea(rig.draw(4)) == doctest::Approx(100 * kHalfTurn).epsilon(0.02));
  }
}

TEST_CASE("outlines show borders, creases and silhouettes, but no edge within a smooth face") {
  // Two wings that meet along x = 0, with no vertex in common.
  const auto linesAcross = [](double bendDegrees, double turnDegrees) {
    Rig rig = clearRig({.doubleSided = true, .unlit = true});
    const auto z = float(-std::tan(glm::radians(bendDegrees / 2)));
    rig.square() = {
        .positions =
            {{-1, -1, z}, {0, -1, 0}, {0, 1, 0}, {-1, 1, z}, {0, -1, 0}, {1, -1, z}, {1, 1, z}, {0, 1, 0}},
        .indices = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
        .bounds = {{-1, -1, z}, {1, 1, 0}}};
    rig.model.nodes = {squareAt({0.01, 0, 0}, {1, 1}, turnDegrees)};
    rig.settings.outlines = true;
    rig.settings.edgeColor = {1, 0, 0, 1};
    const Image picture = rig.draw();
    return std::count(&picture(0, 70), &picture(0, 71), Rgba8(255, 0, 0, 255));
  };
  CHECK(linesAcross(25, 0) == 2);
  CHECK(linesAcross(35, 0) == 3);
  CHECK(linesAcross(25, 85) == 2);  // One wing hides the other, and the ridge is the silhouette.
}

}  // namespace rastrum::test
