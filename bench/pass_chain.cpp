// What render-to-texture costs: four full-screen passes that each read the last one's result, beside the same
// four reading pictures that never change.
#include <benchmark/benchmark.h>

#include <vector>

#include "bench/inner_loops.h"
#include "raster/shader.h"

namespace rastrum::bench {
RASTRUM_WIDE_BEGIN
namespace {

struct Darken {
  Sampler2D source;

  struct Varyings {
    Vec2 uv;
  };
  static Vec4 vertex(Vec2 corner, Varyings& out) {
    out.uv = corner * 0.499F + 0.5F;
    return {corner, 0, 1};
  }
  Vec4 fragment(const Varyings& in) const { return texture(source, in.uv) * 0.9F + 0.05F; }
};

void fourPasses(benchmark::State& state, Format format, bool isChain) {
  constexpr int kPasses = 4;
  const glm::vec2 wholeWindow[] = {{-1, -1}, {3, -1}, {-1, 3}};
  Renderer renderer({.simd = kSimd});
  std::vector<Texture> stills, targets;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (std::vector<Texture>* textures : {&stills, &targets}) {
      textures->emplace_back(TextureDescription{.format = format, .size = {1920, 1080}});
      // Memory that was never written would be one shared page of zeros, and always in the cache.
      renderer.render({.color = {{{.target = textures->back(), .clear = glm::dvec4(0.5)}}}}, [](Frame&) {});
    }
  }
  while (state.KeepRunning()) {
    for (int pass = 0; pass < kPasses; ++pass) {
      const Texture& source = isChain && pass > 0 ? targets[pass - 1] : stills[pass];
      renderer.render({.color = {{{targets[pass]}}}},
                      [&](Frame& frame) { frame.draw({.attributes = {wholeWindow}}, Darken{source}); });
    }
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void registerPassChains<kSimd>() {
  for (const Format format : {Format::Rgba8, Format::Rgba16f})
    for (const bool isChain : {false, true})
      benchmark::RegisterBenchmark(
          fmt::format("{}/passes/{}-{}", name(kSimd), name(format), isChain ? "chain" : "alone").c_str(),
          fourPasses, format, isChain)
          ->UseRealTime()
          ->Unit(benchmark::kMillisecond);
}

}  // namespace rastrum::bench
