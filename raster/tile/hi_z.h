// Hierarchical depth: for each block of the tile, a depth that none of its samples is beyond.
// A large shape is tried against a row of 16 of them at once, and skips the blocks where it is hidden.
// Shapes of any size are first tried, 16 at once, against the farthest of them all.
#pragma once

#include <algorithm>

#include "raster/draw.h"
#include "raster/simd/vectors.h"
#include "raster/tile/depth_stencil.h"
#include "raster/tile/setup_primitives.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct DepthRanges {
  Int nearest, farthest;
};

// Rounding never reverses an order, so the depths at the corners of a shape's box bound those within it.
template <int kSamples>
RASTRUM_INLINE DepthRanges depthRanges(const Shapes& shapes) {
  const Vec2 slope(load(shapes.slopeX), load(shapes.slopeY));
  const Vec2 one = slope * Vec2(toFloat(load(shapes.minX)), toFloat(load(shapes.minY))),
             other = slope * Vec2(toFloat(load(shapes.maxX)), toFloat(load(shapes.maxY)));
  const Vec2 least = min(one, other), most = max(one, other);
  DepthRanges ranges{kFarDepthBits, 0};
  RASTRUM_UNROLL(kSamples, const Float first = load(shapes.depth[i]);
                 ranges.nearest = min(ranges.nearest, depthBits(first + (least.y + least.x)));
                 ranges.farthest = max(ranges.farthest, depthBits(first + (most.y + most.x))));
  return ranges;
}

// One draw's use of them.
class FarthestDepths {
 public:
  FarthestDepths() = default;  // Hides nothing.
  FarthestDepths(Tile& tile, const Draw& draw) : rows_(tile.farthest.data()), ofTile_(&tile.farthestOfAll) {
    const DepthState& depth = draw.state.depth;
    const bool keepsNearer = depth.compare == Compare::Less || depth.compare == Compare::LessEqual;
    canHide_ = keepsNearer && !draw.state.stencil.isUsed() && draw.route != Route::Observed;
    canLower_ = canHide_ && depth.write && draw.route != Route::LateTest;
    if (depth.write && !keepsNearer) reset(tile, INT32_MAX);
  }

  static void reset(Tile& tile, const Int& depth) {
    for (IntLanes& row : tile.farthest) store(row, depth);
    tile.farthestOfAll = firstLane(depth);
  }

  bool canHide() const { return canHide_; }
  bool canLower() const { return canLower_; }

  template <int kSamples>
  RASTRUM_INLINE LaneBits hiddenAmong(const Shapes& shapes) const {
    if (!canHide_ || *ofTile_ >= kFarDepthBits) return 0;
    return bits(depthRanges<kSamples>(shapes).nearest > *ofTile_);
  }

  RASTRUM_INLINE Mask hides(size_t row, const Int& nearest) const { return nearest > load(rows_[row]); }

  // Every sample of the chosen blocks is about to be at most `farthest`.
  RASTRUM_INLINE void lower(size_t row, const Int& farthest, const Mask& chosen) const {
    const Int before = load(rows_[row]);
    store(rows_[row], select(chosen, min(before, farthest), before));
  }

  // Call after lower().
  RASTRUM_INLINE void updateTile() const {
    Int most = 0;
    for (int row = 0; row < kBlocksAcross; ++row) most = max(most, load(rows_[row]));
    if (all(most < kFarDepthBits)) *ofTile_ = std::ranges::max(lanes(most));
  }

 private:
  IntLanes* rows_ = nullptr;
  int32_t* ofTile_ = nullptr;
  bool canHide_ = false, canLower_ = false;
};

RASTRUM_WIDE_END
}  // namespace rastrum
