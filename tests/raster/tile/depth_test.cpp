// The depth that a fragment gets. target/render_pass_test.cpp has the test that it then meets.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/raster/support/harness.h"

namespace rastrum::test {

TEST_CASE("a triangle at z = w has depth exactly 1, clipped or not, and so passes LessEqual everywhere") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    Random random(seed);
    std::vector<glm::vec4> corners{{-1, -1, 0, 0}, {3, -1, 0, 0}, {-1, 3, 0, 0}};
    const float spread = seed % 2 == 0 ? 1.5F : 3000;
    for (glm::vec4& corner : corners)
      corner = (corner * spread + glm::vec4(0, 0, 1, 1)) * random.real(0.01F, 100);
    for (Renderer* renderer : everyRenderer()) {
      const Picture target = drawOne(*renderer, {70, 50}, {.attributes = {corners, kCornerValues}}, {},
                                     {.depth = {.compare = Compare::Equal}});
      CHECK(target.color == Image({70, 50}, Rgba8(255)));
    }
  }
}

TEST_CASE("polygon offset adds factor times the slope and units times a small step") {
  const std::vector<glm::vec4> corners{
      {-1, -1, 0, 1}, {1, -1, 0.5F, 1}, {-1, 1, 0, 1}};  // 0.25 over 64 pixels.
  for (Renderer* renderer : everyRenderer()) {
    const auto depth = [&](PolygonOffset offset) {
      return drawOne(*renderer, {64, 64}, {.attributes = {corners, kCornerValues}}, {},
                     {.depth = {.offset = offset}})
          .depth(8, 50);
    };
    CHECK(depth({}) == 0.5F + 8.5F / 256);
    CHECK(depth({.factor = 2}) == depth({}) + 2.0F / 256);
    CHECK(depth({.units = -3}) == depth({}) - 3 * 0x1p-22F);
  }
}

TEST_CASE("one unit of polygon offset moves every sample of any triangle") {
  for (uint32_t seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    const float spread = seed % 2 == 0 ? 1 : 0.1F;
    std::vector<glm::vec4> corners(3);
    for (glm::vec4& corner : corners)
      corner = {random.real(-spread, spread), random.real(-spread, spread), random.real(-0.99F, 0.99F), 1};
    const Geometry geometry{.attributes = {corners, corners}};
    Framebuffer target({100, 100});
    OcclusionQuery unmoved;
    everyRenderer()[0]->render(target, {}, [&](Frame& frame) {
      draw(frame, geometry);
      draw(frame, geometry, {}, {.depth = {Compare::LessEqual, false, {.units = 1}}, .query = &unmoved});
      draw(frame, geometry, {}, {.depth = {Compare::GreaterEqual, false, {.units = -1}}, .query = &unmoved});
    });
    CHECK_MESSAGE(unmoved.samples == 0, "seed ", seed);
  }
}

TEST_CASE("each of several opaque draws keeps its own polygon offset") {
  const std::vector<glm::vec2> corners{{-4, -2}, {4, -2}, {0, 4}};
  for (Renderer* renderer : everyRenderer()) {
    Framebuffer target({20, 20});
    renderer->render(target, {}, [&](Frame& frame) {
      for (const int layer : {0, 1, 2})
        draw(frame, {.attributes = {corners, Attribute::constant(kCornerValues[layer])}}, {Shows::FlatValue},
             {.depth = {.offset = {.units = layer == 1 ? -1.0F : 0.0F}}});
    });
    CHECK(target.color() == Image({20, 20}, {0, 255, 0, 255}));
  }
}

TEST_CASE("with clip z from 0 to w, depth is z / w and negative z is clipped") {
  const std::vector<glm::vec4> corners{{-1, -1, -1, 1}, {3, -1, 3, 1}, {-1, 3, -1, 1}};  // z = x
  for (Renderer* renderer : everyRenderer()) {
    const Picture target =
        drawOne(*renderer, {64, 64}, {.attributes = {corners, kCornerValues}}, {},
                {.clipDepth = ClipDepth::ZeroToW, .depth = {.compare = Compare::Greater}}, 0);
    CHECK(colorAt(target.color, 31, 5).r == 0);
    CHECK(target.depth(40, 5) == doctest::Approx(8.5 / 32));
  }
}

TEST_CASE("a triangle that has its tiles to itself is still tested against the cleared depth") {
  // Depth rises from 0 at the left edge to 1 at the right, over three tiles.
  const std::array<glm::vec4, 3> corners{{{-1, -1, -1, 1}, {3, -1, 3, 1}, {-1, 3, -1, 1}}};
  for (Renderer* renderer : everyRenderer()) {
    for (const int samples : {1, 4}) {
      for (const Compare compare : {Compare::Less, Compare::Greater}) {
        Framebuffer target({192, 64}, {.samples = samples});
        renderer->render(target, {.depth = 0.5F}, [&](Frame& frame) {
          draw(frame, {.attributes = {corners, corners}}, {}, {.depth = {.compare = compare}});
        });
        int wrong = 0;
        for (int y = 0; y < 64; ++y)
          for (int x = 0; x < 192; ++x)
            wrong += colorAt(target.color(), x, y).r != ((x < 96) == (compare == Compare::Less) ? 255 : 0);
        CHECK(wrong == 0);
      }
    }
  }
}

}  // namespace rastrum::test
