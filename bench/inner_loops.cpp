// The innermost loops, alone. Where a trick stands in for a plain way, the two are side by side.
#include "bench/inner_loops.h"

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "raster/fragment/interpolation.h"
#include "raster/shader/texture_functions.h"
#include "raster/simd/exact.h"
#include "raster/target/byte_blending.h"
#include "raster/tile/traversal.h"

namespace rastrum::bench {
RASTRUM_WIDE_BEGIN
namespace {

// Times step(i) over the 256 blocks of a tile.
template <class Step>
RASTRUM_INLINE void overATile(benchmark::State& state, const Step& step) {
  while (state.KeepRunning()) {
    for (int block = 0; block < kTileBlocks; ++block) {
      auto result = step(block);
      benchmark::DoNotOptimize(&result);
    }
  }
  state.SetItemsProcessed(state.iterations() * kTileBlocks * kLanes);
}

RASTRUM_INLINE Vec2 pixelsOf(int block) {
  return {toFloat(load(kLaneX) + block % kBlocksAcross * kBlockSide),
          toFloat(load(kLaneY) + block / kBlocksAcross * kBlockSide)};
}

template <int kTexelsInTenPixels, bool kSrgb>
void sample2d(benchmark::State& state) {
  const Texture2D image(Image({256, 256}), {.srgb = kSrgb});
  overATile(state,
            [&](int block) { return texture(image, pixelsOf(block) * (kTexelsInTenPixels / 2560.0F)); });
}

template <int kTexelsInTenPixels, Filter kFilter = Filter::Linear>
void sampleWholeBatches(benchmark::State& state) {
  const Texture2D image(Image({256, 256}));
  const Sampler2D sampler(image, {kFilter, kFilter});
  Vec2 uv[kBatchPackets];
  Texels texels[kBatchPackets];
  for (int packet = 0; packet < kBatchPackets; ++packet)
    uv[packet] = pixelsOf(packet) * (kTexelsInTenPixels / 2560.0F);
  overATile(state, [&](int block) {
    if (block % kBatchPackets == 0) detail::sampleBatch(sampler, {uv, sizeof(Vec2), kBatchPackets}, texels);
    return toColor(texels[block % kBatchPackets]);
  });
}

// A picture at its own size, as a pass reads the one before it. No pixel is on a texel's centre.
RASTRUM_INLINE Vec2 uvOf(int block) { return (pixelsOf(block) + 0.25F) / kTileSide; }

template <Format kFormat, Filter kFilter>
void samplePicture(benchmark::State& state) {
  const Texture picture({.format = kFormat, .size = {kTileSide, kTileSide}});
  const Sampler2D sampler(picture, {kFilter, kFilter});
  overATile(state, [&](int block) { return texture(sampler, uvOf(block)); });
}

void fetchPicture(benchmark::State& state) {
  const Texture picture({.size = {kTileSide, kTileSide}});
  const Sampler2D sampler(picture);
  overATile(state, [&](int block) { return texelFetch(sampler, toInt(pixelsOf(block))); });
}

void compareDepths(benchmark::State& state) {
  const Texture depths({.format = Format::Depth, .size = {kTileSide, kTileSide}});
  const ShadowSampler sampler{&depths};
  overATile(state, [&](int block) { return texture(sampler, Vec3(uvOf(block), 0.5F)); });
}

void sampleCube(benchmark::State& state) {
  CubeTexture::Faces<Image> faces;
  faces.fill(Image({64, 64}));
  const CubeTexture cube(faces);
  overATile(state, [&](int block) { return texture(cube, Vec3(pixelsOf(block), 50)); });
}

template <int kScale>
void edgeConstant(benchmark::State& state) {
  overATile(state, [](int block) {
    const Int a = laneNumber() * kScale + block;
    return exactShiftedDot<kSubpixelBits>(a, a + 1, a + 2, a + 3, 0, kScale < 1000);
  });
}

template <bool kFactorsKnown>
void blendColors(benchmark::State& state) {
  BlendState blendState = kAlphaBlend;
  benchmark::DoNotOptimize(&blendState);
  const ByteBlender blend =
      kFactorsKnown ? ByteBlender(kAlphaBlend.color, kAlphaBlend.alpha) : ByteBlender(blendState);
  overATile(state, [&](int block) {
    // Or the compiler would choose the factors once, outside the loop.
    if constexpr (!kFactorsKnown) benchmark::DoNotOptimize(&blend);
    return blend(laneNumber() + block, laneNumber() - block);
  });
}

// Eight varyings over a tile, whose quads are all of one triangle or take turns between two.
template <int kTriangles>
void interpolateVaryings(benchmark::State& state) {
  const std::array<RecordUnit, 9> records{
      {{{0, 0, 0, 1}}, {}, {}, {{40000, 0, 0, 2}}, {}, {}, {{0, 40000, 0, 3}}, {}, {}}};
  const std::array<BinnedPrimitive, 2> triangles{{{{0, 3, 6}, 0}, {{3, 6, 0}, 0}}};
  const PrimitiveTable table{triangles.data(), records.data()};
  const Program program{.varyingFloats = 8};
  const Draw draw{.shader = {.program = &program, .usedVaryings = 0xff}, .topology = Topology::Triangles};
  std::array<Quad, size_t{kBatchPackets} * kQuads> quads;
  for (size_t i = 0; i < quads.size(); ++i) quads[i] = {int32_t(i % kTriangles) * 2, 512, 512};
  std::array<FloatLanes, size_t{8} * kBatchPackets> varyings;
  overATile(state, [&](int block) {
    if (block % kBatchPackets == 0)
      interpolate({&draw, &table, kBatchPackets, quads.data()}, varyings.data());
    return varyings.data();
  });
}

void coverTiny(benchmark::State& state) {
  SetupPrimitives primitives{};
  benchmark::DoNotOptimize(&primitives);
  overATile(state, [&](int) {
    return cellsInReach<1, 3, 1>(primitives, load(primitives.minX), load(primitives.minY));
  });
}

void packColors(benchmark::State& state) {
  overATile(state,
            [](int block) { return packRgba8(Vec4(pixelsOf(block), toFloat(laneNumber() - block), 1)); });
}

}  // namespace
RASTRUM_WIDE_END

template <>
void registerInnerLoops<kSimd>() {
  const auto add = [](const char* what, void (*loop)(benchmark::State&)) {
    benchmark::RegisterBenchmark((std::string(name(kSimd)) + '/' + what).c_str(), loop);
  };
  add("texture/bilinear", sample2d<5, false>);
  add("texture/trilinear", sample2d<28, false>);
  add("texture/bilinear-read-ahead", sampleWholeBatches<5>);
  add("texture/trilinear-read-ahead", sampleWholeBatches<28>);
  add("texture/trilinear-srgb", sample2d<28, true>);
  add("texture/cube", sampleCube);
  add("texture/nearest-read-ahead", sampleWholeBatches<5, Filter::Nearest>);
  add("texture/fetch", fetchPicture);
  add("texture/shadow", compareDepths);
  add("texture/rgba8-nearest", samplePicture<Format::Rgba8, Filter::Nearest>);
  add("texture/rgba8-linear", samplePicture<Format::Rgba8, Filter::Linear>);
  add("texture/srgb8alpha8-nearest", samplePicture<Format::Srgb8Alpha8, Filter::Nearest>);
  add("texture/srgb8alpha8-linear", samplePicture<Format::Srgb8Alpha8, Filter::Linear>);
  add("texture/r8-nearest", samplePicture<Format::R8, Filter::Nearest>);
  add("texture/r8-linear", samplePicture<Format::R8, Filter::Linear>);
  add("texture/rgba16f-nearest", samplePicture<Format::Rgba16f, Filter::Nearest>);
  add("texture/rgba16f-linear", samplePicture<Format::Rgba16f, Filter::Linear>);
  add("texture/rgba32f-nearest", samplePicture<Format::Rgba32f, Filter::Nearest>);
  add("texture/rgba32f-linear", samplePicture<Format::Rgba32f, Filter::Linear>);
  add("texture/r32f-nearest", samplePicture<Format::R32f, Filter::Nearest>);
  add("texture/r32f-linear", samplePicture<Format::R32f, Filter::Linear>);
  add("edge/32-bit", edgeConstant<100>);
  add("edge/doubles", edgeConstant<100000>);
  add("blend/known-factors", blendColors<true>);
  add("blend/any-factors", blendColors<false>);
  add("interpolate/any-primitives", interpolateVaryings<2>);
  add("interpolate/one-primitive", interpolateVaryings<1>);
  add("coverage/tiny-triangles", coverTiny);
  add("output/pack", packColors);
}

}  // namespace rastrum::bench
