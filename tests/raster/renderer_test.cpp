#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "tests/raster/harness.h"

namespace rastrum::test {
namespace {

// Many blended triangles in many chunks, enough of them clipped to outgrow the clipper's first room.
Image drawCrowd(Renderer& renderer) {
  Random random(9);
  std::vector<glm::vec4> positions(60000), colors(positions.size());
  for (size_t i = 0; i < positions.size(); i += 3) {
    const glm::vec4 centre{random.real(-1, 1), random.real(-1, 1), -1, 1};
    for (size_t k = i; k < i + 3; ++k) {
      positions[k] =
          centre + glm::vec4{random.real(-0.1F, 0.1F), random.real(-0.1F, 0.1F), random.real(-0.1F, 0.2F), 0};
      colors[k] = glm::vec4(random.color()) / 255.0F;
    }
  }
  Framebuffer target({150, 130}, {.samples = 4});
  renderer.render(target, {}, [&](Frame& frame) {
    draw(frame, {.attributes = {positions, colors}}, {Probe::Shows::FlatValue},
         {.depth = kNoDepthTest, .blend = kAlphaBlend});
  });
  return target.color();
}

}  // namespace

TEST_CASE(
    "the bytes depend on neither the target nor the number of threads, also with two renderers at once") {
  Renderer single({.threads = 1});
  const Image expected = drawCrowd(single);
  CHECK(std::ranges::count(expected.pixels(), Rgba8(0, 0, 0, 255)) == 0);
  for (const Simd simd : supportedSimd()) {
    Renderer few({.threads = 2, .simd = simd}), many({.threads = 7, .simd = simd});
    Image fromFew;
    std::jthread other([&] { fromFew = drawCrowd(few); });
    CHECK(countDifferences(drawCrowd(many), expected) == 0);
    other.join();
    CHECK(countDifferences(fromFew, expected) == 0);
  }
}

TEST_CASE("a frame too large for one round keeps its depth, stencil and samples between rounds") {
  // Few triangles, but their indices span so many vertices that each draw needs a round of its own.
  const std::vector<uint32_t> indices{0, 1, 2, 4500000, 4500000, 4500000};
  std::vector<glm::vec2> positions(4500001);
  positions[0] = {-1, -1}, positions[1] = {0.9F, -0.8F}, positions[2] = {-0.7F, 1};
  const auto picture = [&](size_t count) {
    Framebuffer target({100, 70}, {.samples = 4, .dataPlanes = 1});
    everyRenderer()[0]->render(target, {}, [&](Frame& frame) {
      const auto layer = [&](glm::vec4 color, const DrawState& state) {
        draw(frame,
             {.attributes = {positions, Attribute::constant(color)}, .indices = indices, .count = count},
             {Probe::Shows::FlatValue}, state);
      };
      layer({1, 0, 0, 1}, {.stencil = {.reference = 5, .onPass = StencilOp::Replace}});
      layer({0, 1, 0, 0.5F},
            {.stencil = {Compare::Equal, 5}, .depth = {Compare::Equal}, .blend = kAlphaBlend});
    });
    return target;
  };
  const Framebuffer oneRound = picture(3), twoRounds = picture(6);
  CHECK(colorAt(oneRound, 30, 20) == Rgba8(127, 128, 0, 255));
  CHECK(twoRounds.color() == oneRound.color());
  CHECK(twoRounds.data(0) == oneRound.data(0));
}

TEST_CASE("a thread pool runs each item once, and passes on the exception of the lowest item") {
  ThreadPool pool(5);
  std::vector<std::atomic<int>> runs(1000);
  for (int loop = 0; loop < 50; ++loop) pool.forEach(runs.size(), [&](size_t item, int) { ++runs[item]; });
  CHECK(std::count(runs.begin(), runs.end(), 50) == 1000);

  const auto failing = [](size_t item, int) {
    if (item % 100 == 37) throw Error("item {}", item);
  };
  CHECK_THROWS_WITH(pool.forEach(1000, failing), "item 37");
  CHECK_NOTHROW(pool.forEach(30, failing));
}

TEST_CASE("a target that this CPU lacks is refused by name") {
  const Simd foreign = bestSimd() == Simd::Neon ? Simd::Avx2 : Simd::Neon;
  CHECK_THROWS_WITH(Renderer({.simd = foreign}), doctest::Contains(std::string(name(foreign)).c_str()));
}

}  // namespace rastrum::test
