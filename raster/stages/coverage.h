// Coverage: 16 shapes in; out, in order, the blocks that they touch, with the samples inside and their
// depths.
//
// What costs most is not arithmetic but a loop whose length the CPU cannot guess. So the work is first found
// as a matrix of bits, without branching, and then done in one flat loop. The lanes go where the work is:
//   tiny shapes    16 shapes at once, over the 4x4 pixels of their boxes;
//   small shapes   16 shapes at once, over the 4x4 blocks of their boxes;
//   large shapes   one shape, over a row of 16 blocks at once.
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
    for (int first = 0; first < kLanes; first += 4) {
      uint64_t word;
      std::memcpy(&word, &rows[first], sizeof word);
      for (; word != 0; word &= word - 1) {
        const unsigned bit = std::countr_zero(word);
        visit(first + bit / 16, bit % 16);
      }
    }
  }
};

template <int kSamples>
struct CoveredBlock {
  RASTRUM_INLINE CoveredBlock(int x, int y) : x(x), y(y) {}

  int x, y;  // In blocks.
  Mask outside[kSamples];
  Int depth[kSamples];

  int index() const { return y * kBlocksAcross + x; }
};

RASTRUM_INLINE DepthPlanes planeOf(const Shapes& shapes, size_t shape) {
  return {shapes.depthX[shape], shapes.depthY[shape], shapes.depth[shape], shapes.slopeX[shape],
          shapes.slopeY[shape]};
}

// With no edges to test, the block is wholly inside.
template <int kSamples, int kEdges>
RASTRUM_INLINE void coverBlock(const Shapes& shapes, size_t shape, bool scissored,
                               CoveredBlock<kSamples>& block) {
  const Int x = load(kLaneX) + block.x * kBlockSide, y = load(kLaneY) + block.y * kBlockSide;
  Int signs[kSamples];
  RASTRUM_UNROLL(kSamples, signs[i] = 0)
  if constexpr (kEdges > 0) {
    RASTRUM_UNROLL(kEdges, {
      const Edges& edge = shapes.edges[i];
      const Int across = x * edge.a[shape], up = y * edge.b[shape];
      RASTRUM_UNROLL(kSamples, signs[i] = signs[i] | (across + edge.c[i][shape] + up))
    })
    if (scissored) {
      const Int cutOff = (x - shapes.minX[shape]) | (shapes.maxX[shape] - x) | (y - shapes.minY[shape]) |
                         (shapes.maxY[shape] - y);
      RASTRUM_UNROLL(kSamples, signs[i] = signs[i] | cutOff)
    }
  }
  const DepthPlanes plane = planeOf(shapes, shape);
  RASTRUM_UNROLL(kSamples, {
    constexpr SamplePosition kAt = samplePosition(kSamples, i);
    block.outside[i] = signs[i] < 0;
    block.depth[i] = depthBits(plane.at(toFloat(x) + inPixels(kAt.x), toFloat(y) + inPixels(kAt.y)));
  })
}

// Bit 4 row + column for each of kAcross x kAcross cells, from pixel (left, bottom) on, that is within a
// shape's box and not wholly outside one of its edges. Each edge is tried at the cell's sample that is
// deepest inside it.
template <int kSamples, int kEdges, int kCellSide, int kAcross = 4>
RASTRUM_INLINE Int cellsInReach(const Shapes& shapes, const Int& left, const Int& bottom) {
  Int rowStart[kEdges];
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const Int a = load(edge.a), b = load(edge.b);
    Int c = load(edge.c[0]);
    RASTRUM_UNROLL(kSamples, c = max(c, load(edge.c[i])))
    rowStart[i] = a * left + b * bottom + c + (max(a, 0) + max(b, 0)) * (kCellSide - 1);
  })
  const Int width = load(shapes.maxX) - left, height = load(shapes.maxY) - bottom;
  Int touched = 0;
  for (int row = 0; row < kAcross; ++row) {
    Int inRow = 0;
    Int edge[kEdges];
    RASTRUM_UNROLL(kEdges, edge[i] = rowStart[i];
                   rowStart[i] = rowStart[i] + load(shapes.edges[i].b) * kCellSide)
    RASTRUM_UNROLL(kAcross, {
      Int signs = width - i * kCellSide;
      RASTRUM_UNROLL(kEdges, signs = signs | edge[i]; edge[i] = edge[i] + load(shapes.edges[i].a) * kCellSide)
      inRow = inRow | (~(signs >> 31) & (1 << i));
    })
    touched = touched | (~((height - row * kCellSide) >> 31) & inRow) << (4 * row);
  }
  return touched;
}

// Calls visit(shape, place in the tile's planes, depth) for each pixel that a tiny shape covers.
template <int kEdges, int kAcross, class Visit>
RASTRUM_INLINE void coverTinyShapes(const Shapes& shapes, const Visit& visit) {
  const Int left = load(shapes.minX), bottom = load(shapes.minY);
  BitMatrix covered;
  storeLowWords(covered.rows, select(maskFromBits(shapes.present),
                                     cellsInReach<1, kEdges, 1, kAcross>(shapes, left, bottom), Int(0)));

  const DepthPlanes planes{load(shapes.depthX), load(shapes.depthY), load(shapes.depth), load(shapes.slopeX),
                           load(shapes.slopeY)};
  std::array<FloatLanes, 4> depthAcross, depthUp;
  std::array<IntLanes, 4> placeAcross, placeUp;
  RASTRUM_UNROLL(kAcross, {
    const Int x = left + i, y = bottom + i;
    store(depthAcross[i], planes.across(toFloat(x) + 0.5F));
    store(depthUp[i], planes.up(toFloat(y) + 0.5F));
    store(placeAcross[i], (x >> 2 << 4) | ((x & 2) << 1) | (x & 1));
    store(placeUp[i], (y >> 2 << 8) | ((y & 2) << 2) | ((y & 1) << 1));
  })
  covered.forEach([&](size_t shape, size_t cell) {
    visit(shape, placeAcross[cell % 4][shape] + placeUp[cell / 4][shape],
          depthUp[cell / 4][shape] + depthAcross[cell % 4][shape]);
  });
}

// The blocks that a large shape may touch, and those that it covers whole. Blocks that hierarchical depth
// knows to be hidden are in neither.
template <int kSamples, int kEdges>
RASTRUM_INLINE void classifyBlocks(const Shapes& shapes, size_t shape, bool scissored,
                                   const FarthestDepths& farthest, BitMatrix& partial, BitMatrix& whole) {
  constexpr int kLast = kBlockSide - 1;
  const int firstRow = shapes.minY[shape] >> 2, lastRow = shapes.maxY[shape] >> 2;
  const LaneBits columns = firstLanes((shapes.maxX[shape] >> 2) + 1) & ~firstLanes(shapes.minX[shape] >> 2);
  const Int x = laneNumber() * kBlockSide;

  Int best[kEdges];
  int32_t spread[kEdges];  // From a block's best sample to its worst.
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const int32_t a = edge.a[shape], b = edge.b[shape];
    int32_t most = edge.c[0][shape], least = most;
    RASTRUM_UNROLL(kSamples, most = std::max(most, edge.c[i][shape]);
                   least = std::min(least, edge.c[i][shape]))
    best[i] = x * a + (most + b * (firstRow * kBlockSide) + (std::max(a, 0) + std::max(b, 0)) * kLast);
    spread[i] = most - least + (std::abs(a) + std::abs(b)) * kLast;
  })

  // Rounding never reverses an order, so the depths at a block's corners bound those within it exactly.
  constexpr float kLow = inPixels(sampleMargin(kSamples)), kHigh = kBlockSide - kLow;
  const DepthPlanes plane = planeOf(shapes, shape);
  const Float leftDepth = plane.across(toFloat(x) + kLow), rightDepth = plane.across(toFloat(x) + kHigh);
  const Float nearAcross = min(leftDepth, rightDepth), farAcross = max(leftDepth, rightDepth);
  const float nearY = shapes.slopeY[shape] < 0 ? kHigh : kLow;

  partial = whole = {};
  for (int row = firstRow; row <= lastRow; ++row) {
    Int bestSigns = 0, worstSigns = scissored ? -1 : 0;
    RASTRUM_UNROLL(kEdges, bestSigns = bestSigns | best[i]; worstSigns = worstSigns | (best[i] - spread[i]);
                   best[i] = best[i] + shapes.edges[i].b[shape] * kBlockSide)
    const Mask hidden =
        farthest.hides(row, depthBits(plane.up(float(row * kBlockSide) + nearY) + nearAcross));
    const LaneBits touched = columns & ~bits((bestSigns < 0) | hidden), notWhole = bits(worstSigns < 0);
    partial.rows[row] = uint16_t(touched & notWhole);
    whole.rows[row] = uint16_t(touched & ~notWhole);
    farthest.lower(row, depthBits(plane.up(float((row + 1) * kBlockSide) - nearY) + farAcross),
                   worstSigns < 0);
  }
}

template <int kSamples, int kEdges, class Route>
[[gnu::noinline]] void coverLargeShape(const Shapes& shapes, size_t shape, bool scissored,
                                       const FarthestDepths& farthest, Route& shared) {
  BitMatrix partial, whole;
  classifyBlocks<kSamples, kEdges>(shapes, shape, scissored, farthest, partial, whole);
  Route route = shared;  // A copy can live in registers.
  route.makeRoom();
  const int32_t id = shapes.id[shape];
  partial.forEach([&](int y, int x) {
    CoveredBlock<kSamples> block(x, y);
    coverBlock<kSamples, kEdges>(shapes, shape, scissored, block);
    route.template take<false>(block, id);
  });
  whole.forEach([&](int y, int x) {
    CoveredBlock<kSamples> block(x, y);
    coverBlock<kSamples, 0>(shapes, shape, false, block);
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

  touched.forEach([&](size_t shape, unsigned cell) {
    if ((large >> shape & 1) != 0) {
      shared = route;
      coverLargeShape<kSamples, kEdges>(shapes, shape, scissored, farthest, shared);
      route = shared;
      return;
    }
    CoveredBlock<kSamples> block((shapes.minX[shape] >> 2) + cell % 4, (shapes.minY[shape] >> 2) + cell / 4);
    coverBlock<kSamples, kEdges>(shapes, shape, scissored, block);
    route.template take<false>(block, shapes.id[shape]);
  });
  shared = route;
}

RASTRUM_WIDE_END
}  // namespace rastrum
