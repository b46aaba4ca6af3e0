// Finding what 16 small shapes reach, with one shape in each lane.
#pragma once

#include <array>
#include <bit>

#include "raster/stages/bit_matrix.h"
#include "raster/stages/shapes.h"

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
  BitMatrix covered;
  storeLowWords(covered.rows, select(maskFromBits(shapes.present),
                                     cellsInReach<1, kEdges, 1, kAcross>(shapes, left, bottom), Int(0)));

  std::array<FloatLanes, 4> depthAcross, depthUp;
  std::array<IntLanes, 4> placeAcross, placeUp;
  RASTRUM_UNROLL(kAcross, {
    const Int x = left + i, y = bottom + i;
    store(depthAcross[i], load(shapes.slopeX) * toFloat(x));
    store(depthUp[i], load(shapes.slopeY) * toFloat(y));
    store(placeAcross[i], (x >> 2 << 4) | ((x & 2) << 1) | (x & 1));
    store(placeUp[i], (y >> 2 << 8) | ((y & 2) << 2) | ((y & 1) << 1));
  });
  covered.forEach([&](size_t shape, size_t cell) {
    visit(shape, placeAcross[cell % 4][shape] + placeUp[cell / 4][shape],
          shapes.depth[0][shape] + (depthUp[cell / 4][shape] + depthAcross[cell % 4][shape]));
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
