// Hi-Z and trivial accept skip depth tests, and must never change what comes of them.
#include <doctest/doctest.h>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

struct SlopedDraw {
  Triangles triangles;
  DrawState state;
  oracle::Shading shading;
};

// `direction` is 0 for depth that keeps the less, 1 for the greater, and 2 for both in one pass.
SlopedDraw slopedDraw(Random& random, glm::ivec2 size, uint32_t direction) {
  const bool isReversed = direction == 2 ? random.oneIn(2) : direction == 1, passesTies = random.oneIn(2);
  SlopedDraw made{.shading = {.discardsStripes = random.oneIn(6)}};
  made.state.depthClamp = random.oneIn(4);
  made.state.depth = {isReversed ? (passesTies ? Compare::GreaterEqual : Compare::Greater)
                                 : (passesTies ? Compare::LessEqual : Compare::Less),
                      !random.oneIn(3)};
  if (direction == 2 && random.oneIn(8)) made.state.depth.compare = Compare::Always;
  if (random.oneIn(3)) made.state.blend = kAlphaBlend;
  if (random.oneIn(8)) made.state.colorMask = glm::bvec4(false);

  const int reach = 256 << std::array{1, 3, 6, 8, 8}[random.between(0, 4)];
  const float slope =
      std::array{0.0F, 0.02F, 0.2F}[random.between(0, 2)] * (made.state.depthClamp ? 4.0F : 1.0F);
  for (int count = random.between(1, reach < 4000 ? 60 : 3); count > 0; --count) {
    oracle::Triangle triangle{randomCorners(random, size, reach), {}, glm::vec4(random.color()) / 255.0F};
    const float middle = float(random.between(2, 6)) / 8;
    for (float& depth : triangle.depths) depth = middle + random.real(-slope, slope);
    made.triangles.add(triangle, size);
  }
  return made;
}

}  // namespace

TEST_CASE(
    "sloped triangles get the same bytes with and without Hi-Z, and the oracle's depth, in either "
    "direction") {
  for (uint32_t seed = 0; seed < seeds(48); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const glm::ivec2 size{random.between(60, 135), random.between(60, 70)};
    const uint32_t direction = seed % 3;
    std::vector<SlopedDraw> draws(14);
    for (SlopedDraw& one : draws) one = slopedDraw(random, size, direction);
    const Clear clear{.depth = random.oneIn(3) ? 0.5F : float(direction != 1)};

    // A second pass starts from the depth of the first. A use of the stencil turns both shortcuts off.
    const auto picture = [&](Renderer& renderer, bool takesShortcuts) {
      Picture target(size, seed % 2 == 0 ? 1 : 4);
      RenderPass pass = target.pass(clear);
      for (const std::span<SlopedDraw> part : {std::span(draws).first(9), std::span(draws).subspan(9)}) {
        std::optional<oracle::Canvas> canvas;
        if (!takesShortcuts) canvas.emplace(RenderPass{.depth = pass.depth, .samples = pass.samples}, size);
        renderer.render(pass, [&](Frame& frame) {
          for (const SlopedDraw& one : part) {
            DrawState state = one.state;
            if (!takesShortcuts) state.stencil.onPass = StencilOp::Invert;
            draw(frame, {.attributes = {one.triangles.positions, one.triangles.colors}},
                 {Shows::FlatValue, one.shading.discardsStripes}, state);
            for (const oracle::Triangle& triangle : one.triangles.list)
              if (canvas && state.depth.write) canvas->draw(triangle, state, one.shading);
          }
        });
        if (canvas) CHECK(canvas->judge(1e-3).firstWrong == "");
        pass.color[0].load = pass.depth.load = Load::Keep;
      }
      return target;
    };
    const Picture expected = picture(*everyRenderer()[0], false);
    for (Renderer* renderer : everyRenderer()) {
      const Picture found = picture(*renderer, true);
      CHECK(countDifferences(found.color, expected.color) == 0);
      CHECK(countDifferences(found.depth, expected.depth) == 0);
    }
  }
}

TEST_CASE("a polygon offset whose two parts overflow against each other gives one depth on every CPU") {
  const std::vector<glm::vec4> corners{{-1, -1, 1e9F, 1}, {3, -1, 9e9F, 1}, {-1, 3, 1e9F, 1}};
  for (Renderer* renderer : everyRenderer())
    CHECK(drawOne(*renderer, {8, 8}, {.attributes = {corners, corners}}, {},
                  {.depthClamp = true, .depth = {Compare::Always, true, {3e38F, -3e38F}}})
              .depth == Grid<float>({8, 8}, 0));
}

}  // namespace rastrum::test
