// What 2D and cube sampling share: choosing mip levels, and filtering within and between them.
#pragma once

#include "raster/error.h"
#include "raster/simd/texels.h"
#include "raster/texture/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A level of detail is a fixed-point number with this many bits of fraction.
constexpr int kLodFractionBits = 8;
constexpr int kLodOne = 1 << kLodFractionBits;

// A point on one face, from 0 to 1. A clamped axis keeps its footprint off the border.
struct TexturePoint {
  Float u, v;
  Int face;
  bool clampU, clampV;
};

template <class Texture>
RASTRUM_INLINE const MipChain& chainOf(const Sampler<Texture>& sampler, const char* kind) {
  if (!sampler || sampler.texture->chain().empty())
    throw Error("a shader read a {} that has no texture", kind);
  return sampler.texture->chain();
}

// The squared length of a pixel's step across the quad (lane 1) and up it (lane 2), in texels.
RASTRUM_INLINE Float squaredSteps(const Float& u, const Float& v, const MipLevel& base) {
  const Float du = (u - quadLane<0>(u)) * base.width, dv = (v - quadLane<0>(v)) * base.height;
  return du * du + dv * dv;
}

// log2 of a length, from its square. A float's bits are its logarithm, in straight pieces; a parabola over
// the mantissa bends them to within 0.004 of a level.
RASTRUM_INLINE Int lodOfSquaredLength(const Float& squared) {
  constexpr int32_t kOneBits = 0x3f800000, kMantissa = 0x7fffff;
  const Int bits = floatBitsToInt(max(squared, 0));
  const Float mantissa = intBitsToFloat((bits & kMantissa) | kOneBits);
  const Int bend = truncateInRange((mantissa - 1) * (2 - mantissa) * (0.3466F * 0x1p23F));
  return (bits - kOneBits + bend) >> (24 - kLodFractionBits);
}

RASTRUM_INLINE Int levelOfDetail(const Float& u, const Float& v, const MipLevel& base) {
  const Float steps = squaredSteps(u, v, base);
  return lodOfSquaredLength(max(quadLane<1>(steps), quadLane<2>(steps)));
}

RASTRUM_INLINE Int fixedLod(const Float& level) { return truncateInRange(clamp(level, 0, 32) * kLodOne); }

// A coordinate in 128ths of a texel, counted from the centre of the border texel.
RASTRUM_INLINE Int texelPosition(const Float& coordinate, const Float& size, bool clamped,
                                 const Mask* nearest) {
  constexpr float kUnit = 1 << kTexelFractionBits;
  Float texels = coordinate * size;
  // The nearest texel alone is a bilinear sample at its centre.
  if (nearest != nullptr) texels = select(*nearest, min(floor(texels), size - 1) + 0.5F, texels);
  if (clamped) texels = clamp(texels, 0.5F, size - 0.5F);
  return truncateInRange(texels * kUnit + (kUnit / 2 + 0.5F));
}

// The sizes of the level that each quad reads.
struct QuadLevels {
  Float width, height;
  Int pitch, start;
  std::array<int32_t, kQuads> pitches;
};

RASTRUM_INLINE QuadLevels sameLevel(const MipLevel& level) {
  return {level.width,
          level.height,
          level.pitch,
          level.start,
          {level.pitch, level.pitch, level.pitch, level.pitch}};
}

RASTRUM_INLINE QuadLevels levelsOfQuads(const MipChain& chain, const IntLanes& level, int step) {
  const MipLevel &a = chain.level(level[0] + step), &b = chain.level(level[4] + step);
  const MipLevel &c = chain.level(level[8] + step), &d = chain.level(level[12] + step);
  const Float fields = loadQuads({&a, &b, &c, &d});
  return {quadLane<0>(fields),
          quadLane<1>(fields),
          floatBitsToInt(quadLane<2>(fields)),
          floatBitsToInt(quadLane<3>(fields)),
          {a.pitch, b.pitch, c.pitch, d.pitch}};
}

// The texels to read in one level, and the position between them.
struct LevelTap {
  Footprints footprints;
  Int fractionX, fractionY;
};

template <bool kCube>
RASTRUM_INLINE void locate(LevelTap& tap, const QuadLevels& level, const TexturePoint& point,
                           const Mask* nearest) {
  constexpr int kFractionMask = (1 << kTexelFractionBits) - 1;
  const Int x = texelPosition(point.u, level.width, point.clampU, nearest);
  const Int y = texelPosition(point.v, level.height, point.clampV, nearest);
  Int row = y >> kTexelFractionBits;
  if constexpr (kCube) row = row + point.face * level.pitch;
  store(tap.footprints.texel, level.start + row * level.pitch + (x >> kTexelFractionBits));
  tap.footprints.pitch = level.pitches;
  tap.fractionX = x & kFractionMask;
  tap.fractionY = y & kFractionMask;
}

template <class Texel>
RASTRUM_INLINE auto fetch(const MipChain& chain, const LevelTap& tap) {
  return bilinear(reinterpret_cast<const Texel*>(chain.data()), tap.footprints, tap.fractionX, tap.fractionY);
}

// The level of detail as the sampler's mip filter uses it: a level, and the share of the next one.
RASTRUM_INLINE Int usedLod(const MipChain& chain, MipFilter filter, const Int& lod) {
  const Int clamped = clamp(lod, 0, filter == MipFilter::None ? 0 : (chain.levelCount() - 1) * kLodOne);
  return filter == MipFilter::Nearest ? (clamped + (kLodOne / 2 - 1)) & -kLodOne : clamped;
}

// The lanes of a quad must agree on the whole part of `lod`.
template <class Texel, bool kCube>
RASTRUM_INLINE auto filterLevels(const MipChain& chain, const TexturePoint& point, const Int& lod,
                                 const Mask* nearest) {
  LevelTap finer, coarser;
  if (all(lod == 0)) {
    locate<kCube>(finer, sameLevel(chain.level(0)), point, nearest);
    return fetch<Texel>(chain, finer);
  }
  const IntLanes level = lanes(lod >> kLodFractionBits);
  const Int share = lod & (kLodOne - 1);
  locate<kCube>(finer, levelsOfQuads(chain, level, 0), point, nearest);
  if (all(share == 0)) return fetch<Texel>(chain, finer);
  locate<kCube>(coarser, levelsOfQuads(chain, level, 1), point, nearest);
  return mix(fetch<Texel>(chain, finer), fetch<Texel>(chain, coarser), share << (15 - kLodFractionBits));
}

// A filtered colour. `lod` is as computed, and `used` as usedLod() gives it.
template <bool kCube>
RASTRUM_INLINE Vec4 filter(const MipChain& chain, const Sampling& sampling, const TexturePoint& point,
                           const Int& lod, const Int& used) {
  const bool magnifyNearest = sampling.magnify == Filter::Nearest,
             minifyNearest = sampling.minify == Filter::Nearest;
  Mask nearestLanes;
  const Mask* nearest = nullptr;
  if (magnifyNearest || minifyNearest) {
    nearestLanes = select(lod > 0, Int(minifyNearest), Int(magnifyNearest)) == 1;
    nearest = &nearestLanes;
  }
  if (chain.format() == TexelFormat::Bytes)
    return toColor(filterLevels<uint32_t, kCube>(chain, point, used, nearest));
  if (chain.format() == TexelFormat::Words)
    return toColor(filterLevels<uint64_t, kCube>(chain, point, used, nearest));
  return toColor(filterLevels<glm::vec4, kCube>(chain, point, used, nearest));
}

template <bool kCube>
[[gnu::noinline]] Vec4 filterOutOfLine(const MipChain& chain, const Sampling& sampling,
                                       const TexturePoint& point, const Int& lod, const Int& used) {
  return filter<kCube>(chain, sampling, point, lod, used);
}

// The same for a level of detail that may differ within a quad: one round for each level that a quad needs.
template <bool kCube>
Vec4 filterEachLane(const MipChain& chain, const Sampling& sampling, const TexturePoint& point,
                    const Int& lod) {
  const Int used = usedLod(chain, sampling.mip, lod);
  Int waiting = used & -kLodOne;
  if (all(waiting == quadLane<0>(waiting))) return filterOutOfLine<kCube>(chain, sampling, point, lod, used);
  Vec4 color(0);
  for (Int level = quadMax(waiting); any(level >= 0); level = quadMax(waiting)) {
    const Mask served = (waiting == level) & (level >= 0);
    const Int roundLod = max(level, 0) | (used & (kLodOne - 1));
    color = select(served, filterOutOfLine<kCube>(chain, sampling, point, lod, roundLod), color);
    waiting = select(served, Int(-1), waiting);
  }
  return color;
}

RASTRUM_WIDE_END
}  // namespace rastrum
