// Hierarchical depth, or Hi-Z: for each block of the tile, a distance that none of its samples is beyond.
// A large primitive is tried against a row of 16 of them at once, and skips the blocks where it is hidden.
// Primitives of any size are first tried, 16 at once, against the farthest of them all.
// Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility", 1993.
#pragma once

#include <algorithm>

#include "raster/draw.h"
#include "raster/simd/vectors.h"
#include "raster/tile/bit_matrix.h"
#include "raster/tile/coverage.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Which way depth runs. A distance is a depth's bits, turned round if depth is reversed, so that more is
// farther.
struct DepthDirection {
  bool isReversed = false;

  RASTRUM_INLINE Int distance(const Int& depth) const { return isReversed ? kFarDepthBits - depth : depth; }
  RASTRUM_INLINE Float nearer(const Float& a, const Float& b) const {
    return isReversed ? max(a, b) : min(a, b);
  }
  RASTRUM_INLINE Float farther(const Float& a, const Float& b) const {
    return isReversed ? min(a, b) : max(a, b);
  }
};

// The nearest or the farthest distance of some samples. Rounding never reverses an order, so the depths at
// the corners of a box bound those within it exactly.
template <bool kFarthest>
struct DistanceBound {
  DepthDirection direction;

  RASTRUM_INLINE Float of(const Float& a, const Float& b) const {
    return kFarthest ? direction.farther(a, b) : direction.nearer(a, b);
  }
  template <int kSamples, class DepthOf>
  RASTRUM_INLINE Float ofSamples(const DepthOf& depthOf) const {
    Float bound = depthOf(0);
    RASTRUM_UNROLL(sample, kSamples, if (sample > 0) bound = of(bound, depthOf(sample)));
    return bound;
  }
  RASTRUM_INLINE Float ofRise(const Float& slope, const Float& from, const Float& to) const {
    return of(slope * from, slope * to);
  }

  // For each of 16 primitives, over its bounding box.
  template <int kSamples>
  RASTRUM_INLINE Int ofBoxes(const SetupPrimitives& primitives) const {
    return direction.distance(sampleDepth(
        ofSamples<kSamples>([&](int sample) RASTRUM_INLINE_LAMBDA { return load(primitives.depth[sample]); }),
        ofRise(load(primitives.slopeX), toFloat(load(primitives.minX)), toFloat(load(primitives.maxX))),
        ofRise(load(primitives.slopeY), toFloat(load(primitives.minY)), toFloat(load(primitives.maxY)))));
  }

  // For one primitive: calls visit(row, the bound in each of that row's blocks) for the chosen rows.
  template <int kSamples, class Visit>
  RASTRUM_INLINE void forRows(const SetupPrimitives& primitives, size_t primitive, LaneBits rows,
                              const Visit& visit) const {
    const Float start = toFloat(laneNumber() * kBlockSide), end = start + (kBlockSide - 1);
    const Float first = ofSamples<kSamples>([&](int sample) { return primitives.depth[sample][primitive]; });
    const Float across = ofRise(primitives.slopeX[primitive], start, end);
    const FloatLanes up = lanes(ofRise(primitives.slopeY[primitive], start, end));
    for (const size_t row : EachBit(rows))
      visit(row, direction.distance(sampleDepth(first, across, up[row])));
  }
};

// One draw's use of a tile's bounds.
class HiZ {
 public:
  HiZ() = default;  // Hides nothing.
  HiZ(Tile& tile, const Draw& draw) : tile_(&tile), direction_{tile.hasReversedDepth} {
    const DepthState& depth = draw.state.depth;
    const bool keepsNearer = tile.hasReversedDepth ? keepsGreater(depth.compare) : keepsLess(depth.compare);
    canHide_ =
        keepsNearer && !draw.state.usesStencil() && !draw.altersDepth() && draw.route != Route::Observed;
    canLower_ = canHide_ && depth.write && draw.route != Route::LateTest;
    if (depth.write && !keepsNearer) reset(tile, kFarDepthBits);
  }

  static void reset(Tile& tile, int32_t distance) {
    for (IntLanes& row : tile.farthest) store(row, distance);
    tile.farthestOfAll = distance;
  }

  bool canHide() const { return canHide_; }
  bool canLower() const { return canLower_; }

  template <int kSamples>
  RASTRUM_INLINE LaneBits hiddenAmong(const SetupPrimitives& primitives) const {
    if (!canHide_ || tile_->farthestOfAll >= kFarDepthBits) return 0;
    return bits(DistanceBound<false>{direction_}.ofBoxes<kSamples>(primitives) > tile_->farthestOfAll);
  }

  // Calls drop(row, the columns where the primitive is hidden).
  template <int kSamples, class Drop>
  RASTRUM_INLINE void findHidden(const SetupPrimitives& primitives, size_t primitive, LaneBits rows,
                                 const Drop& drop) const {
    DistanceBound<false>{direction_}.forRows<kSamples>(
        primitives, primitive, rows, [&](size_t row, const Int& nearest) RASTRUM_INLINE_LAMBDA {
          drop(row, bits(nearest > load(tile_->farthest[row])));
        });
  }

  // The primitive is about to cover these blocks whole.
  template <int kSamples>
  RASTRUM_INLINE void lower(const SetupPrimitives& primitives, size_t primitive, LaneBits rows,
                            const BitMatrix& blocks) const {
    DistanceBound<true>{direction_}.forRows<kSamples>(
        primitives, primitive, rows, [&](size_t row, const Int& farthest) RASTRUM_INLINE_LAMBDA {
          const Int before = load(tile_->farthest[row]);
          store(tile_->farthest[row], select(maskFromBits(blocks.rows[row]), min(before, farthest), before));
        });
  }

  // Call after lower().
  RASTRUM_INLINE void updateTile() const {
    Int most = 0;
    for (const IntLanes& row : tile_->farthest) most = max(most, load(row));
    if (all(most < kFarDepthBits)) tile_->farthestOfAll = std::ranges::max(lanes(most));
  }

 private:
  Tile* tile_ = nullptr;
  DepthDirection direction_;
  bool canHide_ = false, canLower_ = false;
};

RASTRUM_WIDE_END
}  // namespace rastrum
