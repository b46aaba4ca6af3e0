// The steps of filtering.h for many packets: a short loop for each, whose turns the CPU can overlap.
#pragma once

#include "raster/shader/read_ahead.h"
#include "raster/texture/patch_filtering.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct PointBatch {
  int count;
  int done = 0;  // So many have been read already. Only a magnified batch may have any.
  TexturePoint points[kBatchPackets];
  Float steps[kBatchPackets];  // As squaredSteps() gives them.
  bool isMagnified;            // No step is longer than a texel.
};

struct BatchLevels {
  IntLanes lods[kBatchPackets];
  LaneBits betweenLevels = 0;  // The packets that need a second level.
  bool isOneLevel;             // All quads start from the same.
};

// A quad has one level of detail, so four packets' fit in one wide value.
RASTRUM_INLINE void chooseLevels(const Texture& texture, MipFilter filter, const PointBatch& batch,
                                 BatchLevels& out) {
  if (batch.isMagnified) {
    out.lods[0][0] = 0;
    out.isOneLevel = true;
    return;
  }
  Int anyBits = 0, commonBits = -1;
  for (int first = 0; first < batch.count; first += 4) {
    const auto stepsOf = [&](int i) -> const Float& {
      return batch.steps[std::min(first + i, batch.count - 1)];
    };
    const FourWords steps = transposeQuads(stepsOf(0), stepsOf(1), stepsOf(2), stepsOf(3));
    const Int lod =
        usedLod(texture.levelCount(), filter, lodOfSquaredLength(max(steps.word[1], steps.word[2])));
    RASTRUM_UNROLL(i, 4, store(out.lods[first + i], quadLane<i>(lod)));
    anyBits = anyBits | lod;
    commonBits = commonBits & lod;
    const LaneBits lanes = bits((lod & (kLodOne - 1)) > 0);
    out.betweenLevels |= ((lanes | lanes >> 4 | lanes >> 8 | lanes >> 12) & 15) << first;
  }
  out.betweenLevels &= firstLanes(batch.count);
  out.isOneLevel = all(((anyBits ^ out.lods[0][0]) | (commonBits ^ out.lods[0][0])) < kLodOne);
}

// Appends the footprints of the chosen packets in their finer level or, with a `step` of 1, their coarser.
template <TextureType kType, bool kNearest>
Footprints* locateBatch(const Texture& texture, Sampling sampling, const PointBatch& batch,
                        const BatchLevels& levels, LaneBits packets, int step, Footprints* end) {
  const auto append = [&](const TexturePoint& point, const LevelSizes& sizes) RASTRUM_INLINE_LAMBDA {
    if constexpr (kNearest) return locateNearest<kType>(point, sizes, *end++);
    locate<kType>(sampling, point, nullptr, sizes, *end++);
  };
  if (levels.isOneLevel) {
    const LevelSizes sizes = sizesOf(texture.level((levels.lods[0][0] >> kLodFractionBits) + step));
    for (const size_t packet : EachBit(packets)) append(batch.points[packet], sizes);
  } else {
    for (const size_t packet : EachBit(packets))
      append(batch.points[packet], sizesOf<Levels::OfEachQuad>(texture, levels.lods[packet], step));
  }
  return end;
}

// The nearest texel is a bilinear sample at its centre, but bytes have a shorter way.
template <bool kNearest, class Texel>
RASTRUM_INLINE Texels filterFootprints(const Texel* texels, const Footprints& at) {
  if constexpr (kNearest && std::is_same_v<Texel, Rgba8Texel>) return nearest(texels, at);
  return bilinear(texels, at);
}

template <TextureType kType, bool kNearest, class Texel>
void filterBatchAs(const Texture& texture, const Texel* texels, const Sampling& sampling,
                   const PointBatch& batch, Texels* out) {
  constexpr int kTexelsInCache = 50000;

  BatchLevels levels;
  chooseLevels(texture, sampling.mip, batch, levels);

  Footprints footprints[2 * kBatchPackets];
  Footprints* end = locateBatch<kType, kNearest>(
      texture, sampling, batch, levels, firstLanes(batch.count) & ~firstLanes(batch.done), 0, footprints);
  if (levels.betweenLevels != 0) {
    // A magnified or small texture is in the cache already.
    const auto prefetchFrom = [&](const Footprints* at) RASTRUM_INLINE_LAMBDA {
      if (texture.level(1).start <= kTexelsInCache) return;
      for (; at != end; ++at) prefetchTexels(texels, *at);
    };
    prefetchFrom(footprints);
    end = locateBatch<kType, kNearest>(texture, sampling, batch, levels, levels.betweenLevels, 1, end);
    prefetchFrom(footprints + batch.count);
  }

  const Footprints* next = footprints;
  for (Texels *finer = out + batch.done, *last = out + batch.count; finer != last; ++finer)
    *finer = filterFootprints<kNearest>(texels, *next++);
  for (const size_t packet : EachBit(levels.betweenLevels)) {
    const Texels coarser = filterFootprints<kNearest>(texels, *next++);
    out[packet] = mix(out[packet], coarser, shareOfCoarser(load(levels.lods[packet])));
  }
}

template <TextureType kType>
bool canFilterBatch(const Sampler<kType>& sampler) {
  return hasFastPath<kType>(sampler.texture, sampler.sampling) &&
         sampler.sampling.magnify == sampler.sampling.minify;
}

template <TextureType kType>
void filterBatch(const Texture& texture, const Sampling& sampling, PointBatch& batch, Texels* out) {
  if (batch.isMagnified && batch.done == 0)
    batch.done = filterInPatches<kType>(
        texture, sampling, batch.count,
        [&](int packet) RASTRUM_INLINE_LAMBDA { return batch.points[packet]; }, out);
  if (batch.done == batch.count) return;
  withTexels<kType>(texture, [&]<class Texel>(const Texel* texels) {
    if (sampling.magnify == Filter::Linear)
      return filterBatchAs<kType, false>(texture, texels, sampling, batch, out);
    if constexpr (std::is_same_v<Texel, InterleavedTexel>) {
      filterBatchAs<kType, true>(texture, reinterpret_cast<const Rgba8Texel*>(texture.texels()), sampling,
                                 batch, out);
    } else {
      filterBatchAs<kType, true>(texture, texels, sampling, batch, out);
    }
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
