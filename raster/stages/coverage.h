// Coverage: 16 shapes in; out, in order, the blocks that they touch, with the samples inside and their
// depths.
//
// What costs most is not arithmetic but a loop whose length the CPU cannot guess. So the work is first found
// as a matrix of bits, without branching, and then done in one flat loop. The lanes go where the work is:
//   tiny shapes    16 shapes at once, over the 4x4 pixels of their boxes;
//   small shapes   16 shapes at once, over the 4x4 blocks of their boxes;
//   large shapes   one shape, over the 16 rows of blocks at once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/stages/depth_stencil.h"
#include "raster/stages/farthest_depths.h"
#include "raster/stages/setup.h"
#include "raster/stages/tile.h"
#include "raster/stages/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// 16 rows of 16 bits.
struct BitMatrix {
  alignas(32) std::array<uint16_t, kLanes> rows;

  // Calls visit(row, column) for each bit that is set, row by row.
  template <class Visit>
  RASTRUM_INLINE void forEach(const Visit& visit) const {
    for (size_t first = 0; first < kLanes; first += 4) {
      uint64_t word;
      std::memcpy(&word, &rows[first], sizeof word);
      for (const size_t bit : EachBit(word)) visit(first + bit / 16, bit % 16);
    }
  }
};

template <int kSamples>
struct CoveredBlock {
  RASTRUM_INLINE CoveredBlock(size_t x, size_t y) : x(x), y(y) {}

  size_t x, y;  // In blocks.
  Mask outside[kSamples];
  Int depth[kSamples];

  size_t index() const { return y * kBlocksAcross + x; }
};

// The x of each lane in each column of blocks, and the y in each row.
template <class Number, const IntLanes& kWithinBlock>
constexpr auto kPixels = [] {
  std::array<Lanes<Number>, kBlocksAcross> pixels{};
  for (int block = 0; block < kBlocksAcross; ++block)
    for (int lane = 0; lane < kLanes; ++lane)
      pixels[block][lane] = Number(block * kBlockSide + kWithinBlock[lane]);
  return pixels;
}();

// One shape's depth, in all lanes.
template <int kSamples>
struct ShapeDepth {
  RASTRUM_INLINE ShapeDepth(const Shapes& shapes, size_t shape)
      : slopeX(shapes.slopeX[shape]), slopeY(shapes.slopeY[shape]) {
    RASTRUM_UNROLL(kSamples, first[i] = shapes.depth[i][shape]);
  }

  RASTRUM_INLINE void fill(CoveredBlock<kSamples>& block) const {
    const Float rise = slopeY * load(kPixels<float, kLaneY>[block.y]) +
                       slopeX * loadSameHalves(kPixels<float, kLaneX>[block.x]);
    RASTRUM_UNROLL(kSamples, block.depth[i] = depthBits(first[i] + rise));
  }

  Float slopeX, slopeY, first[kSamples];
};

template <int kSamples, int kEdges>
RASTRUM_INLINE void testEdges(const Shapes& shapes, size_t shape, bool scissored,
                              CoveredBlock<kSamples>& block) {
  const Int x = loadSameHalves(kPixels<int32_t, kLaneX>[block.x]),
            y = load(kPixels<int32_t, kLaneY>[block.y]);
  Int signs[kSamples];
  RASTRUM_UNROLL(kSamples, signs[i] = 0);
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const Int across = x * edge.a[shape], up = y * edge.b[shape];
    RASTRUM_UNROLL(kSamples, signs[i] = signs[i] | (across + edge.c[i][shape] + up));
  });
  if (scissored) [[unlikely]] {
    const Int cutOff = (x - shapes.minX[shape]) | (shapes.maxX[shape] - x) | (y - shapes.minY[shape]) |
                       (shapes.maxY[shape] - y);
    RASTRUM_UNROLL(kSamples, signs[i] = signs[i] | cutOff);
  }
  RASTRUM_UNROLL(kSamples, block.outside[i] = signs[i] < 0);
}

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
  touched = keep((y + kBlockSide > shapes.minY[shape]) & (y < shapes.maxY[shape] + 1), columns);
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

// Calls route.take<whole>(block, id) for each block. A route that has takePixel() gets tiny shapes' pixels
// instead.
template <int kSamples, int kEdges, class Route>
[[gnu::flatten]] void cover(const Shapes& shapes, bool scissored, const FarthestDepths& farthest,
                            Route& shared) {
  Route route = shared;
  const Int minX = load(shapes.minX), minY = load(shapes.minY), maxX = load(shapes.maxX),
            maxY = load(shapes.maxY);
  if constexpr (Route::kTakesPixels) {
    const auto takePixel = [&](size_t shape, int place, float depth) {
      route.takePixel(place, depth, shapes.id[shape]);
    };
    const Int extent = max(maxX - minX, maxY - minY);
    if ((bits(extent > 1) & shapes.present) == 0) return coverTinyShapes<kEdges, 2>(shapes, takePixel);
    if ((bits(extent > 3) & shapes.present) == 0) return coverTinyShapes<kEdges, 4>(shapes, takePixel);
  }

  // A large shape has one bit, which keeps its turn.
  const Int left = minX & -kBlockSide, bottom = minY & -kBlockSide;
  const LaneBits large = bits(max(maxX - left, maxY - bottom) >= 4 * kBlockSide) & shapes.present;
  Int cells = 1;
  if (large != shapes.present)
    cells =
        select(maskFromBits(large), cells, cellsInReach<kSamples, kEdges, kBlockSide>(shapes, left, bottom));
  BitMatrix touched;
  storeLowWords(touched.rows, select(maskFromBits(shapes.present), cells, Int(0)));

  touched.forEach([&](size_t shape, size_t cell) {
    if ((large >> shape & 1) != 0) [[unlikely]] {
      shared = route;
      coverLargeShape<kSamples, kEdges>(shapes, shape, scissored, farthest, shared);
      route = shared;
      return;
    }
    CoveredBlock<kSamples> block(uint32_t(shapes.minX[shape]) / kBlockSide + cell % 4,
                                 uint32_t(shapes.minY[shape]) / kBlockSide + cell / 4);
    testEdges<kSamples, kEdges>(shapes, shape, scissored, block);
    ShapeDepth<kSamples>(shapes, shape).fill(block);
    route.template take<false>(block, shapes.id[shape]);
  });
  shared = route;
}

RASTRUM_WIDE_END
}  // namespace rastrum
