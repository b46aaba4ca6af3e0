// Covering one large primitive. Most of its blocks are wholly inside or wholly outside, and need no edge
// tested.
#pragma once

#include <algorithm>
#include <cmath>

#include "raster/tile/bit_matrix.h"
#include "raster/tile/coverage.h"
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

// The blocks that a large primitive may touch, and those that it covers whole. Each lane is a row of them.
template <int kSamples, int kEdges>
RASTRUM_INLINE void classifyBlocks(const SetupPrimitives& primitives, size_t primitive, bool scissored,
                                   Int& touched, Int& whole) {
  constexpr int kLast = kBlockSide - 1;
  constexpr float kSlack = 0x1p-12F;
  const Int y = laneNumber() * kBlockSide;
  const LaneBits columns =
      firstLanes((primitives.maxX[primitive] >> 2) + 1) & ~firstLanes(primitives.minX[primitive] >> 2);
  touched = zeroUnless((y + kBlockSide > primitives.minY[primitive]) & (y < primitives.maxY[primitive] + 1),
                       columns);
  whole = touched & (scissored ? 0 : -1);
  RASTRUM_UNROLL(side, kEdges, {
    const Edges& edge = primitives.edges[side];
    const int32_t a = edge.a[primitive], b = edge.b[primitive];
    int32_t most = edge.c[0][primitive], least = most;
    RASTRUM_UNROLL(sample, kSamples, most = std::max(most, edge.c[sample][primitive]);
                   least = std::min(least, edge.c[sample][primitive]));
    // At a block's best sample, and at its worst.
    touched = touched & columnsInside(a * kBlockSide,
                                      y * b + (most + (std::max(a, 0) + std::max(b, 0)) * kLast), kSlack);
    whole = whole & columnsInside(a * kBlockSide, y * b + (least + (std::min(a, 0) + std::min(b, 0)) * kLast),
                                  -kSlack);
  });
}

template <int kSamples, int kEdges, class Sink>
[[gnu::noinline]] void coverLargePrimitive(const SetupPrimitives& primitives, size_t primitive,
                                           bool scissored, const HiZ& given, Sink& shared) {
  Int touchedColumns, wholeColumns;
  classifyBlocks<kSamples, kEdges>(primitives, primitive, scissored, touchedColumns, wholeColumns);
  BitMatrix partial, whole;
  storeLowWords(partial.rows, touchedColumns & ~wholeColumns);
  storeLowWords(whole.rows, wholeColumns);
  if (const HiZ hiZ = given; hiZ.canHide()) {
    hiZ.findHidden<kSamples>(primitives, primitive, bits(touchedColumns > 0),
                             [&](size_t row, LaneBits hidden) {
                               partial.rows[row] &= ~hidden;
                               whole.rows[row] &= ~hidden;
                             });
    if (const LaneBits rows = bits(wholeColumns > 0); rows != 0 && hiZ.canLower())
      hiZ.lower<kSamples>(primitives, primitive, rows, whole);
  }

  shared.makeRoom();
  Sink sink = shared;  // A copy can live in registers.
  const Int id = primitives.id[primitive];
  const PrimitiveDepth<kSamples> depth(primitives, primitive);
  partial.forEach([&](size_t y, size_t x) {
    CoveredBlock<kSamples> block(x, y);
    testEdges<kSamples, kEdges>(primitives, primitive, scissored, block);
    depth.fill(block);
    sink.template take<false>(block, id);
  });
  whole.forEach([&](size_t y, size_t x) {
    CoveredBlock<kSamples> block(x, y);
    RASTRUM_UNROLL(sample, kSamples, block.outside[sample] = Int(0) < 0);
    depth.fill(block);
    sink.template take<true>(block, id);
  });
  shared = sink;
}

RASTRUM_WIDE_END
}  // namespace rastrum
