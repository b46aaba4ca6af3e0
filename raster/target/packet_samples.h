// The samples that lie under a packet's four quads.
#pragma once

#include "raster/fragment/interpolation.h"
#include "raster/fragment/quad_list.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One sample of each pixel, in one plane of the tile.
class PacketSamples {
 public:
  RASTRUM_INLINE PacketSamples(Tile::Plane& plane, const Quad* quads, int sample) {
    RASTRUM_UNROLL(quad, kQuads,
                   places_[quad] = reinterpret_cast<int32_t*>(&plane[sample]) + quads[quad].offset);
  }

  RASTRUM_INLINE Int read() const {
    return floatBitsToInt(loadQuads({places_[0], places_[1], places_[2], places_[3]}));
  }
  RASTRUM_INLINE void write(const Int& values) const { storeQuads(places_, intBitsToFloat(values)); }
  RASTRUM_INLINE void write(const Int& values, const Mask& chosen) const {
    storeQuads(places_, values, chosen);
  }

 private:
  QuadDestinations places_;
};

RASTRUM_INLINE FourWords readWords(Tile::Plane* planes, int words, const Quad* quads, int sample) {
  FourWords stored;
  for (int word = 0; word < words; ++word)
    stored.word[word] = intBitsToFloat(PacketSamples(planes[word], quads, sample).read());
  return stored;
}

RASTRUM_INLINE Mask coveredLanes(const Quad* quads, int sample) {
  return (quadField<3>(quads) & coverageBit(sample)) == coverageBit(sample);
}

RASTRUM_INLINE Vec4 outputValue(const FragmentResult::Output& output) {
  RASTRUM_COMPONENTWISE(Vec4, i, intBitsToFloat(load(output[i])));
}

RASTRUM_WIDE_END
}  // namespace rastrum
