// Choosing mip levels, finding texels, and the fast way to filter 2D and cube textures within and between
// levels.
#pragma once

#include "raster/shader/watch.h"
#include "raster/texture.h"
#include "raster/texture/bilinear.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A level of detail is a fixed-point number with this many bits of fraction.
constexpr int kLodFractionBits = 8;
constexpr int kLodOne = 1 << kLodFractionBits;

// A point on one face or layer, from 0 to 1.
struct TexturePoint {
  Float u, v;
  Int layer;
};

// Whether a sampler limits no level of detail, and has no border colour.
RASTRUM_INLINE bool isUnrestricted(const Texture& texture, const Sampling& sampling) {
  const int lastLevel = sampling.mip == MipFilter::None ? 0 : texture.levelCount() - 1;
  return sampling.baseLevel == 0 && sampling.maxLevel >= lastLevel && sampling.lodBias == 0 &&
         sampling.minLod <= 0 && sampling.maxLod >= kMaxLevels && !sampling.usesBorderColor();
}

// Whether the paths in this file and batch_filtering.h can read a texture so. lookup.cpp reads all others.
template <TextureType kType>
RASTRUM_INLINE bool hasFastPath(const Texture* texture, const Sampling& sampling) {
  if (texture == nullptr || texture->type() != kType || texture->fastLayout() == Texture::FastLayout::None)
    return false;
  if (kType == TextureType::Cube && texture->fastLayout() == Texture::FastLayout::Rgb10Sqrt) return false;
  return isUnrestricted(*texture, sampling);
}

// Returns visit(texels), with the type of the texture's fast layout.
template <TextureType kType, class Visit>
RASTRUM_INLINE auto withTexels(const Texture& texture, const Visit& visit) {
  using enum Texture::FastLayout;
  if (texture.fastLayout() == InterleavedRows)
    return visit(reinterpret_cast<const InterleavedTexel*>(texture.interleavedRows()));
  if (texture.fastLayout() == Rgba8) return visit(reinterpret_cast<const Rgba8Texel*>(texture.texels()));
  if constexpr (kType != TextureType::Cube) {
    if (texture.fastLayout() == Rgb10Sqrt) return visit(reinterpret_cast<const SqrtTexel*>(texture.texels()));
  }
  return visit(reinterpret_cast<const Rgba15Texel*>(texture.texels()));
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
  Int pitch, start, layerRows;
};

// Where a row starts, counted from the border's.
template <TextureType kType>
RASTRUM_INLINE Int startOfRow(const Int& row, const Int& layer, const LevelSizes& level) {
  return (kType == TextureType::TwoD ? row : row + layer * level.layerRows) * level.pitch + level.start;
}

struct TexelPositions {
  Int x, y;
};

template <TextureType kType>
RASTRUM_INLINE TexelPositions texelPositions(const Sampling& sampling, const TexturePoint& point,
                                             const Mask* nearest, const LevelSizes& level) {
  const auto clamps = [&](Wrap mode) {
    return kType == TextureType::Cube ? !sampling.isSeamless : mode != Wrap::Repeat;
  };
  return {texelPosition(point.u, level.width, clamps(sampling.wrapU), nearest),
          texelPosition(point.v, level.height, clamps(sampling.wrapV), nearest)};
}

template <TextureType kType>
RASTRUM_INLINE void locate(const Sampling& sampling, const TexturePoint& point, const Mask* nearest,
                           const LevelSizes& level, Footprints& footprints) {
  const auto [x, y] = texelPositions<kType>(sampling, point, nearest, level);
  footprints.set(startOfRow<kType>(y >> kTexelFractionBits, point.layer, level), level.pitch, x, y);
}

// A column or a row, counted from the border's.
RASTRUM_INLINE Int nearestTexel(const Float& coordinate, const Float& size) {
  return truncateInRange(max(min(coordinate * size, size - 1), 0)) + 1;
}

// As locate(), where every lane reads the nearest texel.
template <TextureType kType>
RASTRUM_INLINE void locateNearest(const TexturePoint& point, const LevelSizes& level,
                                  Footprints& footprints) {
  footprints.set(startOfRow<kType>(nearestTexel(point.v, level.height), point.layer, level) +
                     nearestTexel(point.u, level.width),
                 level.pitch, 0, 0);
}

// Where every quad reads the same level.
RASTRUM_INLINE LevelSizes sizesOf(const MipLevel& level) {
  return {level.width, level.height, level.pitch, level.start, int(level.height) + 2};
}

// Where each reads its own: the finer of the two around its level of detail or, with a `step` of 1, the
// coarser.
template <Levels kLevels>
RASTRUM_INLINE LevelSizes sizesOf(const Texture& texture, const IntLanes& lod, int step) {
  const auto levelOf = [&](int lane) {
    return &texture.level(0) + step + (uint32_t(lod[lane]) >> kLodFractionBits);
  };
  FourWords fields;
  if constexpr (kLevels == Levels::OfEachLane) {
    fields = loadRecords(levelOf);
  } else {
    const Float ofQuads = loadQuads({levelOf(0), levelOf(4), levelOf(8), levelOf(12)});
    RASTRUM_UNROLL(i, 4, fields.word[i] = quadLane<i>(ofQuads));
  }
  return {fields.word[0], fields.word[1], floatBitsToInt(fields.word[2]), floatBitsToInt(fields.word[3]),
          truncateInRange(fields.word[1]) + 2};
}

// The level of detail as the sampler's mip filter uses it: a level, and the share of the next one.
RASTRUM_INLINE Int usedLod(int levels, MipFilter filter, const Int& lod) {
  if (ShaderWatch::current != nullptr && ShaderWatch::current->ignoresMips) filter = MipFilter::None;
  const Int clamped = clamp(lod, 0, filter == MipFilter::None ? 0 : (levels - 1) * kLodOne);
  return filter == MipFilter::Nearest ? (clamped + (kLodOne / 2 - 1)) & -kLodOne : clamped;
}

// Of 32768.
RASTRUM_INLINE Int shareOfCoarser(const Int& lod) { return (lod & (kLodOne - 1)) << (15 - kLodFractionBits); }

// sizesAt(0) gives the finer level's LevelSizes, and sizesAt(1) the coarser's.
template <TextureType kType, Levels kLevels, class Texel, class SizesAt>
RASTRUM_INLINE Vec4 filterLevels(const Texel* texels, const Sampling& sampling, const TexturePoint& point,
                                 const Mask* nearest, const SizesAt& sizesAt, const Int& share) {
  Footprints finer, coarser;
  locate<kType>(sampling, point, nearest, sizesAt(0), finer);
  if (all(share == 0)) return toColor(bilinear<kLevels>(texels, finer));
  locate<kType>(sampling, point, nearest, sizesAt(1), coarser);
  return toColor(mix(bilinear<kLevels>(texels, finer), bilinear<kLevels>(texels, coarser), share));
}

template <TextureType kType, class Texel>
RASTRUM_INLINE Vec4 filterLargestLevel(const Texture& texture, const Texel* texels, const Sampling& sampling,
                                       const TexturePoint& point) {
  Footprints footprints;
  locate<kType>(sampling, point, nullptr, sizesOf(texture.level(0)), footprints);
  return toColor(bilinear(texels, footprints));
}

// Returns `value`, found by counting. The CPU guesses where the loop ends, nearly always as it did last time,
// and so starts to fetch texels long before the level of detail is really known.
RASTRUM_INLINE int guessed(int value) {
  int count = 0;
  for (; count < value; ++count) asm("" : "+r"(count));
  return count;
}

template <TextureType kType, Levels kLevels, class Texel>
RASTRUM_INLINE Vec4 filterAs(const Texture& texture, const Texel* texels, const Sampling& sampling,
                             const TexturePoint& point, const Mask* nearest, const Int& lod) {
  const Int level = lod >> kLodFractionBits, share = shareOfCoarser(lod);
  if (all(level == firstLane(level))) {
    const int finer = guessed(firstLane(level));
    return filterLevels<kType, Levels::OfEachQuad>(
        texels, sampling, point, nearest,
        [&](int step) RASTRUM_INLINE_LAMBDA { return sizesOf(texture.level(finer + step)); }, share);
  }
  const IntLanes each = lanes(lod);
  return filterLevels<kType, kLevels>(
      texels, sampling, point, nearest,
      [&](int step) RASTRUM_INLINE_LAMBDA { return sizesOf<kLevels>(texture, each, step); }, share);
}

template <TextureType kType>
[[gnu::noinline, gnu::cold]] void tellWatch(const Texture& texture, const Sampling& sampling,
                                            const TexturePoint& point, const Mask* nearest, const Int& lod,
                                            const Int& used) {
  WatchedRead read{&texture,
                   lanes(saturate(point.u)),
                   lanes(saturate(point.v)),
                   lanes(toFloat(lod) / kLodOne),
                   lanes(toFloat(used) / kLodOne),
                   lanes(point.layer)};
  for (int step = 0; step < 2; ++step) {
    Footprints footprints;
    locate<kType>(sampling, point, nearest, sizesOf<Levels::OfEachLane>(texture, lanes(used), step),
                  footprints);
    constexpr float kWhole = 1 << kTexelFractionBits;
    read.levels[step] = {footprints.texel, lanes(toFloat(footprints.fractionX) / kWhole),
                         lanes(toFloat(footprints.fractionY) / kWhole)};
  }
  ShaderWatch::current->read(read);
}

// The lanes that read only the nearest texel. Null if the sampler has no such filter.
RASTRUM_INLINE const Mask* nearestLanes(const Sampling& sampling, const Int& lod, Mask& room) {
  if (sampling.magnify == Filter::Linear && sampling.minify == Filter::Linear) return nullptr;
  room = select(lod > 0, Int(int(sampling.minify)), Int(int(sampling.magnify))) == int(Filter::Nearest);
  return &room;
}

// A filtered colour, with any filters and a level of detail for each lane.
template <TextureType kType>
[[gnu::noinline]] Vec4 filterAtLod(const Texture& texture, const Sampling& sampling,
                                   const TexturePoint& point, const Int& lod) {
  const Int used = usedLod(texture.levelCount(), sampling.mip, lod);
  Mask room;
  const Mask* nearest = nearestLanes(sampling, lod, room);
  if (ShaderWatch::current != nullptr) tellWatch<kType>(texture, sampling, point, nearest, lod, used);
  return withTexels<kType>(texture, [&](const auto* texels) RASTRUM_INLINE_LAMBDA {
    return filterAs<kType, Levels::OfEachLane>(texture, texels, sampling, point, nearest, used);
  });
}

RASTRUM_INLINE bool isLinearAndUnwatched(const Sampling& sampling) {
  return sampling.magnify == Filter::Linear && sampling.minify == Filter::Linear &&
         ShaderWatch::current == nullptr;
}

// The same, from the squared length of a pixel's longer step in texels. The usual sampler stays in registers.
template <TextureType kType>
RASTRUM_INLINE Vec4 filter(const Texture& texture, const Sampling& sampling, const TexturePoint& point,
                           const Float& squaredStep) {
  if (!isLinearAndUnwatched(sampling))
    return filterAtLod<kType>(texture, sampling, TexturePoint(point), lodOfSquaredLength(squaredStep));
  return withTexels<kType>(texture, [&](const auto* texels) RASTRUM_INLINE_LAMBDA {
    if (all(squaredStep <= 1)) return filterLargestLevel<kType>(texture, texels, sampling, point);
    return filterAs<kType, Levels::OfEachQuad>(
        texture, texels, sampling, point, nullptr,
        usedLod(texture.levelCount(), sampling.mip, lodOfSquaredLength(squaredStep)));
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
