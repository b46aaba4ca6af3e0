// What 2D and cube sampling share: choosing mip levels, and filtering within and between them.
#pragma once

#include "raster/error.h"
#include "raster/shader/watch.h"
#include "raster/simd/bilinear.h"
#include "raster/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A level of detail is a fixed-point number with this many bits of fraction.
constexpr int kLodFractionBits = 8;
constexpr int kLodOne = 1 << kLodFractionBits;

// A point on one face, from 0 to 1.
struct TexturePoint {
  Float u, v;
  Int face;
};

template <class Texture>
RASTRUM_INLINE const MipChain& chainOf(const Sampler<Texture>& sampler, const char* kind) {
  if (!sampler || sampler.texture->chain().empty())
    throw Error("a shader read a {} that has no texture", kind);
  return sampler.texture->chain();
}

// Returns visit(Texel()) for the type of a chain's texels. Floats are not among them: they take the slow way.
template <bool kCube, class Visit>
RASTRUM_INLINE auto withTexelType(const MipChain& chain, const Visit& visit) {
  if (chain.format() == TexelFormat::Columns) return visit(ColumnTexel());
  if (chain.format() == TexelFormat::Bytes) return visit(uint32_t());
  if constexpr (!kCube) {
    if (chain.format() == TexelFormat::Roots) return visit(RootTexel());
  }
  return visit(uint64_t());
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

RASTRUM_INLINE Float longerStep(const Float& steps) { return max(quadLane<1>(steps), quadLane<2>(steps)); }

RASTRUM_INLINE Int fixedLod(const Float& level) { return truncateInRange(clamp(level, 0, 32) * kLodOne); }

// A coordinate in 128ths of a texel, counted from the centre of the border texel.
RASTRUM_INLINE Int texelPosition(const Float& coordinate, const Float& size, bool clamped,
                                 const Mask* nearest) {
  constexpr float kUnit = 1 << kTexelFractionBits;
  const Float steps = size * kUnit;
  Float position = coordinate * steps;
  // The nearest texel alone is a bilinear sample at its centre.
  if (nearest != nullptr)
    position = select(*nearest, (min(floor(coordinate * size), size - 1) + 0.5F) * kUnit, position);
  // Only a repeating texture may reach its border. This also tames NaN.
  if (clamped) position = clamp(position, kUnit / 2, steps - kUnit / 2);
  return truncateInRange(position + (kUnit / 2 + 0.5F));
}

// The sizes of the level that each quad reads.
struct LevelSizes {
  Float width, height;
  Int pitch, start;
};

template <bool kCube>
RASTRUM_INLINE void locate(const Sampling& sampling, const TexturePoint& point, const Mask* nearest,
                           const LevelSizes& level, Footprints& footprints) {
  const Int x = texelPosition(point.u, level.width, !kCube && sampling.wrapU != Wrap::Repeat, nearest);
  const Int y = texelPosition(point.v, level.height, !kCube && sampling.wrapV != Wrap::Repeat, nearest);
  Int row = y >> kTexelFractionBits;
  if constexpr (kCube) row = row + point.face * level.pitch;
  footprints.set(row * level.pitch + level.start, level.pitch, x, y);
}

// Where every quad reads the same level.
RASTRUM_INLINE LevelSizes sizesOf(const MipLevel& level) {
  return {level.width, level.height, level.pitch, level.start};
}

// Where each reads its own: the finer of the two around its level of detail or, with a `step` of 1, the
// coarser.
template <Levels kLevels>
RASTRUM_INLINE LevelSizes sizesOf(const MipChain& chain, const IntLanes& lod, int step) {
  const auto levelOf = [&](int lane) {
    return &chain.level(0) + step + (uint32_t(lod[lane]) >> kLodFractionBits);
  };
  FourWords fields;
  if constexpr (kLevels == Levels::OfEachLane) {
    fields = loadRecords(levelOf);
  } else {
    const Float ofQuads = loadQuads({levelOf(0), levelOf(4), levelOf(8), levelOf(12)});
    RASTRUM_UNROLL(i, 4, fields.word[i] = quadLane<i>(ofQuads));
  }
  return {fields.word[0], fields.word[1], floatBitsToInt(fields.word[2]), floatBitsToInt(fields.word[3])};
}

// The level of detail as the sampler's mip filter uses it: a level, and the share of the next one.
RASTRUM_INLINE Int usedLod(const MipChain& chain, MipFilter filter, const Int& lod) {
  if (ShaderWatch::current != nullptr && ShaderWatch::current->ignoresMips) filter = MipFilter::None;
  const Int clamped = clamp(lod, 0, filter == MipFilter::None ? 0 : (chain.levelCount() - 1) * kLodOne);
  return filter == MipFilter::Nearest ? (clamped + (kLodOne / 2 - 1)) & -kLodOne : clamped;
}

// Of 32768.
RASTRUM_INLINE Int shareOfCoarser(const Int& lod) { return (lod & (kLodOne - 1)) << (15 - kLodFractionBits); }

// sizesAt(0) gives the finer level's LevelSizes, and sizesAt(1) the coarser's.
template <class Texel, bool kCube, Levels kLevels, class SizesAt>
RASTRUM_INLINE Vec4 filterLevels(const MipChain& chain, const Sampling& sampling, const TexturePoint& point,
                                 const Mask* nearest, const SizesAt& sizesAt, const Int& share) {
  const auto* texels = reinterpret_cast<const Texel*>(chain.data());
  Footprints finer, coarser;
  locate<kCube>(sampling, point, nearest, sizesAt(0), finer);
  if (all(share == 0)) return toColor(bilinear<kLevels>(texels, finer));
  locate<kCube>(sampling, point, nearest, sizesAt(1), coarser);
  return toColor(mix(bilinear<kLevels>(texels, finer), bilinear<kLevels>(texels, coarser), share));
}

template <class Texel, bool kCube>
RASTRUM_INLINE Vec4 filterLargestLevel(const MipChain& chain, const Sampling& sampling,
                                       const TexturePoint& point) {
  Footprints footprints;
  locate<kCube>(sampling, point, nullptr, sizesOf(chain.level(0)), footprints);
  return toColor(bilinear(reinterpret_cast<const Texel*>(chain.data()), footprints));
}

// Returns `value`, found by counting. The CPU guesses where the loop ends, nearly always as it did last time,
// and so starts to fetch texels long before the level of detail is really known.
RASTRUM_INLINE int guessed(int value) {
  int count = 0;
  for (; count < value; ++count) asm("" : "+r"(count));
  return count;
}

template <class Texel, bool kCube, Levels kLevels>
RASTRUM_INLINE Vec4 filterAs(const MipChain& chain, const Sampling& sampling, const TexturePoint& point,
                             const Mask* nearest, const Int& lod) {
  const Int level = lod >> kLodFractionBits, share = shareOfCoarser(lod);
  if (all(level == firstLane(level))) {
    const int finer = guessed(firstLane(level));
    return filterLevels<Texel, kCube, Levels::OfEachQuad>(
        chain, sampling, point, nearest,
        [&](int step) RASTRUM_INLINE_LAMBDA { return sizesOf(chain.level(finer + step)); }, share);
  }
  const IntLanes each = lanes(lod);
  return filterLevels<Texel, kCube, kLevels>(
      chain, sampling, point, nearest,
      [&](int step) RASTRUM_INLINE_LAMBDA { return sizesOf<kLevels>(chain, each, step); }, share);
}

template <bool kCube>
[[gnu::noinline, gnu::cold]] void tellWatch(const MipChain& chain, const Sampling& sampling,
                                            const TexturePoint& point, const Mask* nearest, const Int& lod,
                                            const Int& used) {
  WatchedRead read{&chain,
                   lanes(saturate(point.u)),
                   lanes(saturate(point.v)),
                   lanes(toFloat(lod) / kLodOne),
                   lanes(toFloat(used) / kLodOne),
                   lanes(point.face)};
  for (int step = 0; step < 2; ++step) {
    Footprints footprints;
    locate<kCube>(sampling, point, nearest, sizesOf<Levels::OfEachLane>(chain, lanes(used), step),
                  footprints);
    constexpr float kWhole = 1 << kTexelFractionBits;
    read.levels[step] = {footprints.texel, lanes(toFloat(footprints.fractionX) / kWhole),
                         lanes(toFloat(footprints.fractionY) / kWhole)};
  }
  ShaderWatch::current->read(read);
}

// A filtered colour, for any sampler.
template <bool kCube>
[[gnu::noinline]] Vec4 filterAnyWay(const MipChain& chain, const Sampling& sampling,
                                    const TexturePoint& point, const Int& lod) {
  const Int used = usedLod(chain, sampling.mip, lod);
  const bool magnifyNearest = sampling.magnify == Filter::Nearest,
             minifyNearest = sampling.minify == Filter::Nearest;
  Mask nearestLanes;
  const Mask* nearest = nullptr;
  if (magnifyNearest || minifyNearest) {
    nearestLanes = select(lod > 0, Int(minifyNearest), Int(magnifyNearest)) == 1;
    nearest = &nearestLanes;
  }
  if (ShaderWatch::current != nullptr) tellWatch<kCube>(chain, sampling, point, nearest, lod, used);
  const auto filterTexels = [&]<class Texel>(Texel) RASTRUM_INLINE_LAMBDA {
    return filterAs<Texel, kCube, Levels::OfEachLane>(chain, sampling, point, nearest, used);
  };
  return chain.format() == TexelFormat::Floats ? filterTexels(glm::vec4())
                                               : withTexelType<kCube>(chain, filterTexels);
}

RASTRUM_INLINE bool isUsual(const MipChain& chain, const Sampling& sampling) {
  return sampling.magnify == Filter::Linear && sampling.minify == Filter::Linear &&
         chain.format() != TexelFormat::Floats && ShaderWatch::current == nullptr;
}

// The same, from the squared length of a pixel's longer step in texels. The usual sampler stays in registers.
template <bool kCube>
RASTRUM_INLINE Vec4 filter(const MipChain& chain, const Sampling& sampling, const TexturePoint& point,
                           const Float& squaredStep) {
  if (!isUsual(chain, sampling))
    return filterAnyWay<kCube>(chain, sampling, TexturePoint(point), lodOfSquaredLength(squaredStep));
  return withTexelType<kCube>(chain, [&]<class Texel>(Texel) RASTRUM_INLINE_LAMBDA {
    if (all(squaredStep <= 1)) return filterLargestLevel<Texel, kCube>(chain, sampling, point);
    return filterAs<Texel, kCube, Levels::OfEachQuad>(
        chain, sampling, point, nullptr, usedLod(chain, sampling.mip, lodOfSquaredLength(squaredStep)));
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
