// Finding what 16 small shapes reach, with one shape in each lane.
#pragma once

#include <array>
#include <bit>

#include "raster/tile/bit_matrix.h"
#include "raster/tile/depth_stencil.h"
#include "raster/tile/setup_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Bit 4 row + column for each of kAcross x kAcross cells, from pixel (left, bottom) on, that is within a
// shape's box and not wholly outside one of its edges. Each edge is tried at the cell's sample that is
// deepest inside it.
template <int kSamples, int kEdges, int kCellSide, int kAcross = 4>
RASTRUM_INLINE Int cellsInReach(const Shapes& shapes, const Int& left, const Int& bottom) {
  IntLanes rowStart[kEdges];
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const Int a = load(edge.a), b = load(edge.b);
    Int c = load(edge.c[0]);
    RASTRUM_UNROLL(kSamples, c = max(c, load(edge.c[i])));
    store(rowStart[i], a * left + b * bottom + c + (max(a, 0) + max(b, 0)) * (kCellSide - 1));
  });

  // Each cell's sign bit enters at the top, and moves down as the later ones follow.
  Int outside = 0;
  for (int row = 0; row < kAcross; ++row) {
    Int signs[kAcross];
    RASTRUM_UNROLL(kAcross, signs[i] = 0);
    RASTRUM_UNROLL(kEdges, {
      const Int step = load(shapes.edges[i].a) * kCellSide;
      Int value = load(rowStart[i]);
      store(rowStart[i], value + load(shapes.edges[i].b) * kCellSide);
      RASTRUM_UNROLL(kAcross, signs[i] = signs[i] | value; value = value + step);
    });
    RASTRUM_UNROLL(kAcross, outside = shiftInZeros(outside, 1) | (signs[i] & INT32_MIN));
    outside = shiftInZeros(outside, 4 - kAcross);
  }

  const auto lastCell = [](const Int& length) RASTRUM_INLINE_LAMBDA {
    return clamp(length >> std::countr_zero(unsigned{kCellSide}), 0, kAcross - 1);
  };
  const Int columns = powerOfTwo(lastCell(load(shapes.maxX) - left) + 1) - 1,
            rows = powerOfTwo((lastCell(load(shapes.maxY) - bottom) << 2) + 4) - 1;
  return ~shiftInZeros(outside, 32 - 4 * kAcross) & (columns * 0x1111) & rows;
}

// Calls visit(shape, place in the tile's planes, depth) for each pixel that a tiny shape covers.
template <int kEdges, int kAcross, class Visit>
RASTRUM_INLINE void coverTinyShapes(const Shapes& shapes, const Visit& visit) {
  const Int left = load(shapes.minX), bottom = load(shapes.minY);
  const Int cells =
      zeroUnless(maskFromBits(shapes.present), cellsInReach<1, kEdges, 1, kAcross>(shapes, left, bottom));

  Float depthAcross[kAcross];
  Int placeAcross[kAcross];
  RASTRUM_UNROLL(kAcross, const Int x = left + i; depthAcross[i] = load(shapes.slopeX) * toFloat(x);
                 placeAcross[i] = (x >> 2 << 4) | ((x & 2) << 1) | (x & 1));
  std::array<IntLanes, 16> depths, places;
  for (int row = 0; row < kAcross; ++row) {
    const Int y = bottom + row, placeUp = (y >> 2 << 8) | ((y & 2) << 2) | ((y & 1) << 1);
    const Float depthUp = load(shapes.slopeY) * toFloat(y);
    RASTRUM_UNROLL(kAcross, store(places[4 * row + i], placeAcross[i] + placeUp);
                   store(depths[4 * row + i], depthBits(load(shapes.depth[0]) + (depthUp + depthAcross[i]))));
  }

  if constexpr (kAcross == 1) {
    for (const size_t shape : EachBit(bits(cells > 0))) visit(shape, places[0][shape], depths[0][shape]);
  } else {
    BitMatrix covered;
    storeLowWords(covered.rows, cells);
    covered.forEach(
        [&](size_t shape, size_t cell) { visit(shape, places[cell][shape], depths[cell][shape]); });
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
