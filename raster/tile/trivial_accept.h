// The other end of Hi-Z: a primitive that is in front of all that a tile holds passes the depth test wherever
// it is. If it writes no depth either, its samples' depths need not even be worked out.
#pragma once

#include <algorithm>

#include "raster/tile/hi_z.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

inline int32_t nearestDistance(Tile& tile, int samples) {
  if (!tile.nearest) {
    const DepthDirection direction{tile.hasReversedDepth};
    Int least = kFarDepthBits, most = 0;
    for (int block = 0; block < kTileBlocks * samples; ++block) {
      least = min(least, load(tile.depth[block]));
      most = max(most, load(tile.depth[block]));
    }
    tile.nearest = std::ranges::min(lanes(min(direction.distance(least), direction.distance(most))));
  }
  return *tile.nearest;
}

template <int kSamples>
RASTRUM_INLINE bool areSureToPass(Tile& tile, const SetupPrimitives& primitives, const Draw& draw,
                                  const HiZ& hiZ) {
  const Compare compare = draw.state.depth.compare;
  if (!hiZ.canHide()) return compare == Compare::Always && !draw.state.usesStencil();
  const int32_t limit = nearestDistance(tile, kSamples) +
                        int(compare == Compare::LessEqual || compare == Compare::GreaterEqual);
  const Int farthest = DistanceBound<true>{{tile.hasReversedDepth}}.ofBoxes<kSamples>(primitives);
  return (primitives.present & ~bits(farthest < limit)) == 0;
}

RASTRUM_WIDE_END
}  // namespace rastrum
