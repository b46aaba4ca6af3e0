// The other end of hierarchical depth: a shape that is in front of all that a tile holds passes the depth
// test wherever it is. If it writes no depth either, its samples' depths need not even be worked out.
#pragma once

#include <algorithm>

#include "raster/tile/hi_z.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

inline int32_t nearestDepth(Tile& tile, int samples) {
  if (!tile.nearest) {
    Int nearest = kFarDepthBits;
    for (int i = 0; i < kTileBlocks * samples; ++i) nearest = min(nearest, load(tile.depth[i]));
    tile.nearest = std::ranges::min(lanes(nearest));
  }
  return *tile.nearest;
}

template <int kSamples>
RASTRUM_INLINE bool areAllInFront(const Shapes& shapes, Compare compare, int32_t nearest) {
  return (shapes.present & ~bits(Comparison(compare)(depthRanges<kSamples>(shapes).farthest, nearest))) == 0;
}

RASTRUM_WIDE_END
}  // namespace rastrum
