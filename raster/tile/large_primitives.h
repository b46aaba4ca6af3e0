// Covering one large shape. Most of its blocks are wholly inside or wholly outside, and need no edge tested.
#pragma once

#include <algorithm>
#include <cmath>

#include "raster/tile/bit_matrix.h"
#include "raster/tile/covered_block.h"
#include "raster/tile/hi_z.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// For each row of blocks, a bit for each column x where a x + c >= 0. The division is not exact, so the edge
// is first moved by `slack` columns: outwards if that is positive.
RASTRUM_INLINE Int columnsInside(int32_t a, const Int& c, float slack) {
  const float steepness = std::max(std::abs(float(a)), 0x1p-10F);
  const Float reach = (toFloat(c) + 0.5F) * (1 / steepness) + slack;
  // Counted from the side that the edge faces away from.
  const Int count = truncateInRange(clamp(a > 0 ? ceil(-reach) : reach + 1, 0, kBlocksAcross));
  return (powerOfTwo(count) - 1) ^ -int32_t(a > 0);
}

// The blocks that a large shape may touch, and those that it covers whole. Each lane is a row of them.
template <int kSamples, int kEdges>
RASTRUM_INLINE void classifyBlocks(const Shapes& shapes, size_t shape, bool scissored, Int& touched,
                                   Int& whole) {
  constexpr int kLast = kBlockSide - 1;
  constexpr float kSlack = 0x1p-12F;
  const Int y = laneNumber() * kBlockSide;
  const LaneBits columns = firstLanes((shapes.maxX[shape] >> 2) + 1) & ~firstLanes(shapes.minX[shape] >> 2);
  touched = zeroUnless((y + kBlockSide > shapes.minY[shape]) & (y < shapes.maxY[shape] + 1), columns);
  whole = touched & (scissored ? 0 : -1);
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const int32_t a = edge.a[shape], b = edge.b[shape];
    int32_t most = edge.c[0][shape], least = most;
    RASTRUM_UNROLL(kSamples, most = std::max(most, edge.c[i][shape]);
                   least = std::min(least, edge.c[i][shape]));
    // At a block's best sample, and at its worst.
    touched = touched & columnsInside(a * kBlockSide,
                                      y * b + (most + (std::max(a, 0) + std::max(b, 0)) * kLast), kSlack);
    whole = whole & columnsInside(a * kBlockSide, y * b + (least + (std::min(a, 0) + std::min(b, 0)) * kLast),
                                  -kSlack);
  });
}

// Drops the blocks that hierarchical depth knows to be hidden, and tells it of those that are covered whole.
// Rounding never reverses an order, so the depths at a block's corners bound those within it exactly.
template <int kSamples>
RASTRUM_INLINE void dropHidden(const Shapes& shapes, size_t shape, const FarthestDepths& farthest,
                               LaneBits touchedRows, LaneBits wholeRows, BitMatrix& partial,
                               BitMatrix& whole) {
  const Float start = toFloat(laneNumber() * kBlockSide), end = start + (kBlockSide - 1);
  const Float slopeX = shapes.slopeX[shape], slopeY = shapes.slopeY[shape];
  float least = shapes.depth[0][shape], most = least;
  RASTRUM_UNROLL(kSamples, least = std::min(least, shapes.depth[i][shape]);
                 most = std::max(most, shapes.depth[i][shape]));

  const FloatLanes nearUp = lanes(min(slopeY * start, slopeY * end));
  const Float nearAcross = min(slopeX * start, slopeX * end);
  for (const size_t row : EachBit(touchedRows)) {
    const LaneBits hidden = bits(farthest.hides(row, depthBits(least + (nearUp[row] + nearAcross))));
    partial.rows[row] &= ~hidden;
    whole.rows[row] &= ~hidden;
  }
  if (!farthest.canLower() || wholeRows == 0) return;

  const FloatLanes farUp = lanes(max(slopeY * start, slopeY * end));
  const Float farAcross = max(slopeX * start, slopeX * end);
  for (const size_t row : EachBit(wholeRows))
    farthest.lower(row, depthBits(most + (farUp[row] + farAcross)), maskFromBits(whole.rows[row]));
}

template <int kSamples, int kEdges, class Route>
[[gnu::noinline]] void coverLargeShape(const Shapes& shapes, size_t shape, bool scissored,
                                       const FarthestDepths& given, Route& shared) {
  Int touchedColumns, wholeColumns;
  classifyBlocks<kSamples, kEdges>(shapes, shape, scissored, touchedColumns, wholeColumns);
  BitMatrix partial, whole;
  storeLowWords(partial.rows, touchedColumns & ~wholeColumns);
  storeLowWords(whole.rows, wholeColumns);
  if (const FarthestDepths farthest = given; farthest.canHide())
    dropHidden<kSamples>(shapes, shape, farthest, bits(touchedColumns > 0), bits(wholeColumns > 0), partial,
                         whole);

  shared.makeRoom();
  Route route = shared;  // A copy can live in registers.
  const Int id = shapes.id[shape];
  const ShapeDepth<kSamples> depth(shapes, shape);
  partial.forEach([&](size_t y, size_t x) {
    CoveredBlock<kSamples> block(x, y);
    testEdges<kSamples, kEdges>(shapes, shape, scissored, block);
    depth.fill(block);
    route.template take<false>(block, id);
  });
  whole.forEach([&](size_t y, size_t x) {
    CoveredBlock<kSamples> block(x, y);
    RASTRUM_UNROLL(kSamples, block.outside[i] = Int(0) < 0);
    depth.fill(block);
    route.template take<true>(block, id);
  });
  shared = route;
}

RASTRUM_WIDE_END
}  // namespace rastrum
