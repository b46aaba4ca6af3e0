// Hierarchical depth: for each block of the tile, a depth that none of its samples is beyond.
// A large shape is tried against a row of 16 of them at once, and skips the blocks where it is hidden.
#pragma once

#include "raster/draw.h"
#include "raster/simd/wide.h"
#include "raster/stages/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// One draw's use of them.
class FarthestDepths {
 public:
  FarthestDepths(Tile& tile, const Draw& draw) : rows_(tile.farthest.data()) {
    const DepthState& depth = draw.state.depth;
    const bool keepsNearer = depth.compare == Compare::Less || depth.compare == Compare::LessEqual;
    canHide_ = keepsNearer && !draw.state.stencil.isUsed() && draw.route != Route::Observed;
    canLower_ = canHide_ && depth.write && draw.route != Route::LateTest;
    if (depth.write && !keepsNearer) reset(tile, INT32_MAX);
  }

  static void reset(Tile& tile, const Int& depth) {
    for (IntLanes& row : tile.farthest) store(row, depth);
  }

  bool canHide() const { return canHide_; }
  bool canLower() const { return canLower_; }

  RASTRUM_INLINE Mask hides(size_t row, const Int& nearest) const { return nearest > load(rows_[row]); }

  // Every sample of the chosen blocks is about to be at most `farthest`.
  RASTRUM_INLINE void lower(size_t row, const Int& farthest, const Mask& chosen) const {
    const Int before = load(rows_[row]);
    store(rows_[row], select(chosen, min(before, farthest), before));
  }

 private:
  IntLanes* rows_;
  bool canHide_, canLower_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
