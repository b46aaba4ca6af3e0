// Resolve: the four samples of a block's pixels in, one value for each pixel out.
#pragma once

#include "raster/format/codec.h"
#include "raster/simd/rgba8.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One sample of a block, from the planes of an attachment. The words that it lacks are zero.
RASTRUM_INLINE FourWords loadWords(const Tile::Plane* planes, int words, size_t index) {
  FourWords loaded;
  RASTRUM_UNROLL(word, 4,
                 loaded.word[word] = word < words ? intBitsToFloat(load(planes[word][index])) : Float(0));
  return loaded;
}

// The mean is that of the values, so for sRGB it is the mean of the light.
RASTRUM_INLINE Vec4 meanOfSamples(const PixelLayout& layout, const Tile::Plane* planes, size_t block) {
  Vec4 sum(0);
  for (int sample = 0; sample < kMaxSamples; ++sample)
    sum += decode(layout, loadWords(planes, layout.words(), block * kMaxSamples + sample)) *
           (1.0F / kMaxSamples);
  return sum;
}

// Away from edges they are, and then the first is the mean.
RASTRUM_INLINE bool areSamplesAlike(const Tile::Plane* planes, int words, size_t block) {
  Int differences = 0;
  for (int word = 0; word < words; ++word) {
    const IntLanes* const samples = &planes[word][block * kMaxSamples];
    RASTRUM_UNROLL(sample, kMaxSamples,
                   differences = differences | (load(samples[sample]) ^ load(samples[0])));
  }
  return all(differences == 0);
}

// The fast form for Rgba8, two channels at a time.
RASTRUM_INLINE Int meanOfBytes(const IntLanes* samples) {
  constexpr int32_t kHalves = 0x00020002;
  Int even = kHalves, odd = kHalves;
  RASTRUM_UNROLL(sample, kMaxSamples, even = even + evenBytes(load(samples[sample]));
                 odd = odd + oddBytes(load(samples[sample])));
  return evenBytes(even >> 2) | evenBytes(odd >> 2) << 8;
}

RASTRUM_WIDE_END
}  // namespace rastrum
