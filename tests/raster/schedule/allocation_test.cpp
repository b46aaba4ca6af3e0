// A steady frame allocates nothing. The linker sends the program's calls of the allocators through here
// (--wrap), which leaves those of a sanitizer in place.
#include <doctest/doctest.h>

#include <atomic>

#include "raster/memory/huge_pages.h"
#include "tests/raster/support/pipeline_shaders.h"

namespace {

std::atomic<int> allocations = 0;
std::atomic<size_t> lastAlignment = 0;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,readability-identifier-naming)
#define COUNT_CALLS(Result, symbol, parameters, arguments) \
  extern "C" Result __real_##symbol parameters;            \
  extern "C" Result __wrap_##symbol parameters {           \
    ++allocations;                                         \
    return __real_##symbol arguments;                      \
  }
COUNT_CALLS(int, posix_memalign, (void** memory, size_t alignment, size_t bytes),
            (memory, lastAlignment = alignment, bytes))
// operator new and operator new[], and the first with an alignment.
COUNT_CALLS(void*, _Znwm, (size_t bytes), (bytes))
COUNT_CALLS(void*, _Znam, (size_t bytes), (bytes))
COUNT_CALLS(void*, _ZnwmSt11align_val_t, (size_t bytes, size_t alignment), (bytes, alignment))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,readability-identifier-naming)

namespace rastrum::test {

TEST_CASE("both operator new and large arrays are counted") {
  allocations = 0;
  const Image image({9, 9});
  const int afterImage = allocations;
  const ThreadPool pool(2);
  const int afterPool = allocations;
  CHECK((afterImage == 1 && afterPool > 1));
}

TEST_CASE("a large array starts on a huge page without asking the allocator for that") {
  const LargeArray<std::byte> array(3 * kHugePage);
  CHECK(reinterpret_cast<uintptr_t>(array.data()) % kHugePage == 0);
  CHECK(lastAlignment == 64);
}

#if !defined(RASTRUM_SANITIZED)
TEST_CASE(
    "a large array takes the memory of the last of its size, unless a request for more has released that") {
  const auto allocationsFor = [](size_t bytes) {
    allocations = 0;
    const LargeArray<std::byte> array(bytes);
    return allocations.load();
  };
  constexpr size_t kSize = 123456, kMoreThanAllSpares = size_t{129} << 20;
  CHECK(allocationsFor(kSize) == 1);
  CHECK(allocationsFor(kSize) == 0);
  CHECK(allocationsFor(kMoreThanAllSpares) == 1);
  CHECK(allocationsFor(kSize) == 1);
}
#endif

TEST_CASE("a frame like the last allocates nothing, on any route") {
  const glm::ivec2 size(150, 100);
  Random random(1);
  Triangles triangles;
  for (int i = 0; i < 2000; ++i)
    triangles.add({randomCorners(random, size, 1500), {random.real(-0.3F, 1), 0.5F, 0.5F}, glm::vec4(0.5F)},
                  size);
  const std::vector<uint16_t> strips{0, 1, 2, 3, UINT16_MAX, 4, 5, 6};
  const std::array<AttachmentState, 1> additive{{{kAdditiveBlend}}};
  Texture shadow({.format = Format::Depth, .size = size}), color({.format = Format::Rgba16f, .size = size});
  Image resolved(size);
  OcclusionQuery query;

  // With more threads, one that had no tile in the first frames would take its memory later.
  Renderer renderer({.threads = 1});
  const auto allocationsInFrame = [&] {
    allocations = 0;
    renderer.render({.color = {{{.target = color, .resolve = resolved}}}, .samples = 4}, [&](Frame& frame) {
      renderer.render({.depth = {shadow}}, [&](Frame& inner) { paint(inner, triangles, {}); });
      paint(frame, triangles, {});
      paint(frame, triangles,
            {.stencil = {.onPass = StencilOp::Invert}, .query = &query, .attachments = additive},
            {true, true});
      frame.clearRegion({.scissor = Rect{0, 0, 70, 70}, .depth = 1});
      paint(frame, triangles,
            {.depth = {.write = false}, .blend = kAlphaBlend, .blendOrder = BlendOrder::ByDepth});
      draw(frame, {.topology = Topology::TriangleStrip,
                   .attributes = {triangles.positions, triangles.colors},
                   .indices = strips,
                   .primitiveRestart = true,
                   .instanceCount = 50});
    });
    return allocations.load();
  };
  CHECK(allocationsInFrame() > 0);
  CHECK(allocationsInFrame() == 0);
}

}  // namespace rastrum::test
