// Threads, targets and partial renders, none of which may show in the picture.
#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "tests/raster/support/harness.h"

namespace rastrum::test {
namespace {

// Many triangles in many chunks, enough of them clipped to outgrow the clipper's first room.
Image drawCrowd(Renderer& renderer, const Probe& probe = {Shows::FlatValue},
                const BlendState& blend = kAlphaBlend) {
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
    draw(frame, {.attributes = {positions, colors}}, probe, {.depth = kNoDepthTest, .blend = blend});
  });
  return target.color();
}

const Image& crowdOnOneThread() {
  static const Image picture = [] {
    Renderer single({.threads = 1});
    return drawCrowd(single);
  }();
  return picture;
}

}  // namespace

TEST_CASE("the bytes depend on neither the target nor the number of threads") {
  CHECK(std::ranges::count(crowdOnOneThread().pixels(), Rgba8(0, 0, 0, 255)) == 0);
  for (const Simd simd : supportedSimd()) {
    for (const int threads : {2, 7, 64}) {
      Renderer renderer({.threads = threads, .simd = simd});
      CHECK(countDifferences(drawCrowd(renderer), crowdOnOneThread()) == 0);
    }
  }
}

TEST_CASE("when the clipper runs out of room, the geometry is run again, and only in that frame") {
  Renderer renderer({.threads = 1});
  const Image first = drawCrowd(renderer);
  CHECK(renderer.lastTimes().geometryRuns > 1);
  CHECK(drawCrowd(renderer) == first);
  CHECK(renderer.lastTimes().geometryRuns == 1);
}

TEST_CASE("two renderers work at once in one process") {
  // Each waits in its first fragment for the other, so the two frames are sure to overlap.
  std::array<std::atomic<bool>, 2> isShading{};
  const auto picture = [&](int self) {
    const std::function<void()> meet = [&] {
      if (!isShading[self].exchange(true)) isShading[self].notify_all();
      isShading[1 - self].wait(false);
    };
    Renderer renderer({.threads = 2 + self, .simd = self == 0 ? bestSimd() : supportedSimd().back()});
    return drawCrowd(renderer, {.shows = Shows::FlatValue, .onFragment = &meet});
  };
  std::future<Image> other = std::async(std::launch::async, picture, 1);
  CHECK(countDifferences(picture(0), crowdOnOneThread()) == 0);
  CHECK(countDifferences(other.get(), crowdOnOneThread()) == 0);
}

TEST_CASE("a shader's exception on a worker reaches the caller, and the next frame is right") {
  // The caller's thread waits in its first job, which leaves the others to the workers.
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<bool> hasThrown;
  const std::function<void()> throwOnWorker = [&] {
    if (std::this_thread::get_id() == caller) return hasThrown.wait(false);
    hasThrown = true;
    hasThrown.notify_all();
    throw std::range_error("from a worker");
  };
  Renderer renderer({.threads = 3});
  const auto failThenDraw = [&](const Probe& probe, const BlendState& blend) {
    hasThrown = false;
    CHECK_THROWS_WITH_AS(drawCrowd(renderer, probe, blend), "from a worker", std::range_error);
    CHECK(countDifferences(drawCrowd(renderer), crowdOnOneThread()) == 0);
  };
  failThenDraw({.onVertex = &throwOnWorker}, {});
  failThenDraw({.onFragment = &throwOnWorker}, {});
  failThenDraw({.onFragment = &throwOnWorker}, kAlphaBlend);
  failThenDraw({.discardStripes = true, .onFragment = &throwOnWorker}, {});
}

TEST_CASE(
    "a frame of several partial renders keeps its attachments, depth, stencil and samples between them") {
  // Few triangles, but their indices span so many vertices that each draw needs a partial render of its own.
  const std::vector<uint32_t> indices{0, 1, 2, 4500000, 4500000, 4500000};
  std::vector<glm::vec2> positions(4500001);
  positions[0] = {-1, -1}, positions[1] = {0.9F, -0.8F}, positions[2] = {-0.7F, 1};
  const auto picture = [&](size_t count) {
    Picture target({100, 70}, 4);
    everyRenderer()[0]->render(target.pass(), [&](Frame& frame) {
      const auto layer = [&](glm::vec4 color, const DrawState& state) {
        draw(frame,
             {.attributes = {positions, Attribute::constant(color)}, .indices = indices, .count = count},
             {Shows::FlatValue}, state);
      };
      layer({1, 0, 0, 1}, {.stencil = {.reference = 5, .onPass = StencilOp::Replace}});
      layer({0, 1, 0, 0.5F},
            {.stencil = {Compare::Equal, 5}, .depth = {Compare::Equal}, .blend = kAlphaBlend});
    });
    return target;
  };
  const Picture inOne = picture(3);
  CHECK(everyRenderer()[0]->lastTimes().partialRenders == 1);
  const Picture inTwo = picture(6);
  CHECK(everyRenderer()[0]->lastTimes().partialRenders == 2);
  CHECK(inTwo.depth == inOne.depth);
  CHECK(colorAt(inOne.color, 30, 20) == Rgba8(127, 128, 0, 255));
  CHECK(inTwo.color == inOne.color);
  CHECK(inTwo.packed == inOne.packed);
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

TEST_CASE("draws that are recorded on all threads keep their order, their labels and their errors") {
  constexpr size_t kCount = 1000;
  Random random(4);
  std::vector<glm::vec4> positions(3 * kCount), colors(positions.size());
  for (glm::vec4& position : positions) position = {random.real(-1, 1), random.real(-1, 1), 0, 1};
  for (glm::vec4& color : colors) color = glm::vec4(random.color()) / 255.0F;
  const auto drawSome = [&](Frame& frame, size_t first, size_t count) {
    draw(frame, {.attributes = {positions, colors}, .first = 3 * first, .count = 3 * count},
         {Shows::FlatValue}, {.depth = kNoDepthTest, .blend = kAlphaBlend});
  };
  Renderer renderer({.threads = 3});
  Framebuffer expected({40, 30}), target({40, 30});
  renderer.render(expected, {}, [&](Frame& frame) { drawSome(frame, 0, kCount); });

  for (const bool isUneven : {false, true}) {
    renderer.render(target, {}, [&](Frame& frame) {
      frame.label("each");
      frame.recordEach(kCount, [&](Frame& part, size_t index) {
        if (isUneven && index == 700) drawSome(part, 0, 0);
        drawSome(part, index, 1);
      });
      CHECK(frame.draws().size() == kCount + size_t(isUneven));
      CHECK(frame.draws()[500].label == "each");
    });
    CHECK(countDifferences(target.color(), expected.color()) == 0);
  }

  const auto overrun = [&](Frame& frame) {
    frame.recordEach(kCount,
                     [&](Frame& part, size_t index) { drawSome(part, index, index == 600 ? kCount : 1); });
  };
  CHECK_THROWS_WITH(renderer.render(target, {}, overrun), doctest::Contains("draw 600"));
}

}  // namespace rastrum::test
