// Coverage: 16 shapes in; out, in order, the blocks that they touch, with the samples inside and their
// depths.
//
// What costs most is not arithmetic but a loop whose length the CPU cannot guess. So the work is first found
// as a matrix of bits, without branching, and then done in one flat loop. The lanes go where the work is:
//   tiny shapes    16 shapes at once, over the 4x4 pixels of their boxes;
//   small shapes   16 shapes at once, over the 4x4 blocks of their boxes;
//   large shapes   one shape, over the 16 rows of blocks at once.
#pragma once

#include "raster/tile/covered_block.h"
#include "raster/tile/large_primitives.h"
#include "raster/tile/small_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Calls route.take<whole>(block, id) for each block. A route that has takePixel() gets tiny shapes' pixels
// instead.
template <int kSamples, int kEdges, class Route>
[[gnu::flatten]] void cover(Shapes& shapes, bool scissored, const FarthestDepths& farthest, Route& shared) {
  shapes.present &= ~farthest.hiddenAmong<kSamples>(shapes);
  if (shapes.present == 0) return;
  Route route = shared;
  const Int minX = load(shapes.minX), minY = load(shapes.minY), maxX = load(shapes.maxX),
            maxY = load(shapes.maxY);
  if constexpr (Route::kTakesPixels) {
    const auto takePixel = [&](size_t shape, uint32_t place, int32_t depth) {
      route.takePixel(place, depth, shapes.id[shape]);
    };
    const Int extent = max(maxX - minX, maxY - minY);
    const auto allWithin = [&](int pixels) RASTRUM_INLINE_LAMBDA {
      return (bits(extent > pixels - 1) & shapes.present) == 0;
    };
    if (allWithin(4)) {
      if (allWithin(1))
        coverTinyShapes<kEdges, 1>(shapes, takePixel);
      else if (allWithin(2))
        coverTinyShapes<kEdges, 2>(shapes, takePixel);
      else
        coverTinyShapes<kEdges, 4>(shapes, takePixel);
      return;
    }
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
  if (large != 0 && farthest.canLower()) farthest.updateTile();
}

RASTRUM_WIDE_END
}  // namespace rastrum
