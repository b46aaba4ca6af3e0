// Finding what 16 small primitives reach, with one primitive in each lane.
#pragma once

#include <array>
#include <bit>

#include "raster/tile/bit_matrix.h"
#include "raster/tile/coverage.h"
#include "raster/tile/setup_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Bit 4 row + column for each of kAcross x kAcross cells, from pixel (left, bottom) on, that is within a
// primitive's box and not wholly outside one of its edges. Each edge is tried at the cell's sample that is
// deepest inside it.
template <int kSamples, int kEdges, int kCellSide, int kAcross = 4>
RASTRUM_INLINE Int cellsInReach(const SetupPrimitives& primitives, const Int& left, const Int& bottom) {
  IntLanes rowStart[kEdges];
  RASTRUM_UNROLL(side, kEdges, {
    const Edges& edge = primitives.edges[side];
    const Int a = load(edge.a), b = load(edge.b);
    Int c = load(edge.c[0]);
    RASTRUM_UNROLL(sample, kSamples, c = max(c, load(edge.c[sample])));
    store(rowStart[side], a * left + b * bottom + c + (max(a, 0) + max(b, 0)) * (kCellSide - 1));
  });

  // Each cell's sign bit enters at the top, and moves down as the later ones follow.
  Int outside = 0;
  for (int row = 0; row < kAcross; ++row) {
    Int signs[kAcross];
    RASTRUM_UNROLL(i, kAcross, signs[i] = 0);
    RASTRUM_UNROLL(side, kEdges, {
      const Int step = load(primitives.edges[side].a) * kCellSide;
      Int value = load(rowStart[side]);
      store(rowStart[side], value + load(primitives.edges[side].b) * kCellSide);
      RASTRUM_UNROLL(j, kAcross, signs[j] = signs[j] | value; value = value + step);
    });
    RASTRUM_UNROLL(i, kAcross, outside = shiftInZeros(outside, 1) | (signs[i] & INT32_MIN));
    outside = shiftInZeros(outside, 4 - kAcross);
  }

  const auto lastCell = [](const Int& length) RASTRUM_INLINE_LAMBDA {
    return clamp(length >> std::countr_zero(unsigned{kCellSide}), 0, kAcross - 1);
  };
  const Int columns = powerOfTwo(lastCell(load(primitives.maxX) - left) + 1) - 1,
            rows = powerOfTwo((lastCell(load(primitives.maxY) - bottom) << 2) + 4) - 1;
  return ~shiftInZeros(outside, 32 - 4 * kAcross) & (columns * 0x1111) & rows;
}

// Calls visit(primitive, place in the tile's planes, depth) for each pixel that a tiny primitive covers.
template <int kEdges, int kAcross, class Visit>
RASTRUM_INLINE void coverTinyPrimitives(const SetupPrimitives& primitives, const Visit& visit) {
  const Int left = load(primitives.minX), bottom = load(primitives.minY);
  const Int cells = zeroUnless(maskFromBits(primitives.present),
                               cellsInReach<1, kEdges, 1, kAcross>(primitives, left, bottom));

  Float depthAcross[kAcross];
  Int placeAcross[kAcross];
  RASTRUM_UNROLL(i, kAcross, const Int x = left + i; depthAcross[i] = load(primitives.slopeX) * toFloat(x);
                 placeAcross[i] = (x >> 2 << 4) | ((x & 2) << 1) | (x & 1));
  std::array<IntLanes, 16> depths, places;
  for (int row = 0; row < kAcross; ++row) {
    const Int y = bottom + row, placeUp = (y >> 2 << 8) | ((y & 2) << 2) | ((y & 1) << 1);
    const Float depthUp = load(primitives.slopeY) * toFloat(y);
    RASTRUM_UNROLL(i, kAcross, store(places[4 * row + i], placeAcross[i] + placeUp); store(
                       depths[4 * row + i], sampleDepth(load(primitives.depth[0]), depthAcross[i], depthUp)));
  }

  if constexpr (kAcross == 1) {
    for (const size_t primitive : EachBit(bits(cells > 0)))
      visit(primitive, places[0][primitive], depths[0][primitive]);
  } else {
    BitMatrix covered;
    storeLowWords(covered.rows, cells);
    covered.forEach([&](size_t primitive, size_t cell) {
      visit(primitive, places[cell][primitive], depths[cell][primitive]);
    });
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
