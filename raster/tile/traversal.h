// Traversal: 16 primitives in; out, in order, each block that one of them touches, with its coverage.
//
// The plain way is to run coverage.h on every block of a primitive's bounding box. What that costs most is
// not arithmetic but loops whose length the CPU cannot guess. So three faster forms first find the work as a
// matrix of bits, without branching, and then do it in one flat loop. They put the lanes where the work is:
//   small primitives   16 at once, over the 4x4 blocks of their boxes (small_primitives.h);
//   tiny ones          16 at once, over the 4x4 pixels of their boxes (the same);
//   large ones         one at a time, over the tile's 16 rows of blocks (large_primitives.h).
#pragma once

#include "raster/tile/coverage.h"
#include "raster/tile/large_primitives.h"
#include "raster/tile/small_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Small and large primitives keep their turns. The sink's copy can live in registers.
template <int kSamples, int kEdges, class Sink>
RASTRUM_INLINE void traverseBlocks(const SetupPrimitives& primitives, bool scissored, const HiZ& hiZ,
                                   Sink& shared) {
  Sink sink = shared;
  const Int left = load(primitives.minX) & -kBlockSide, bottom = load(primitives.minY) & -kBlockSide;
  const LaneBits large =
      bits(max(load(primitives.maxX) - left, load(primitives.maxY) - bottom) >= 4 * kBlockSide) &
      primitives.present;
  Int cells = 1;  // A large primitive has just one.
  if (large != primitives.present)
    cells = select(maskFromBits(large), cells,
                   cellsInReach<kSamples, kEdges, kBlockSide>(primitives, left, bottom));
  BitMatrix touched;
  storeLowWords(touched.rows, select(maskFromBits(primitives.present), cells, Int(0)));

  touched.forEach([&](size_t primitive, size_t cell) {
    if ((large >> primitive & 1) != 0) [[unlikely]] {
      shared = sink;
      coverLargePrimitive<kSamples, kEdges>(primitives, primitive, scissored, hiZ, shared);
      sink = shared;
      return;
    }
    CoveredBlock<kSamples> block(uint32_t(primitives.minX[primitive]) / kBlockSide + cell % 4,
                                 uint32_t(primitives.minY[primitive]) / kBlockSide + cell / 4);
    testEdges<kSamples, kEdges>(primitives, primitive, scissored, block);
    PrimitiveDepth<kSamples>(primitives, primitive).fill(block);
    sink.template take<false>(block, primitives.id[primitive]);
  });
  shared = sink;
  if (large != 0 && hiZ.canLower()) hiZ.updateTile();
}

// Returns false, and does nothing, unless all the primitives are tiny.
template <int kEdges, class Sink>
RASTRUM_INLINE bool traversePixels(const SetupPrimitives& primitives, const Sink sink) {
  const auto takePixel = [&](size_t primitive, uint32_t place, int32_t depth) {
    sink.takePixel(place, depth, primitives.id[primitive]);
  };
  const Int extent =
      max(load(primitives.maxX) - load(primitives.minX), load(primitives.maxY) - load(primitives.minY));
  const auto allWithin = [&](int pixels) RASTRUM_INLINE_LAMBDA {
    return (bits(extent > pixels - 1) & primitives.present) == 0;
  };
  if (!allWithin(4)) return false;
  if (allWithin(1))
    coverTinyPrimitives<kEdges, 1>(primitives, takePixel);
  else if (allWithin(2))
    coverTinyPrimitives<kEdges, 2>(primitives, takePixel);
  else
    coverTinyPrimitives<kEdges, 4>(primitives, takePixel);
  return true;
}

// Calls sink.take<whole>(block, id) for each block. A sink that has takePixel() gets the pixels of tiny
// primitives instead.
template <int kSamples, int kEdges, class Sink>
RASTRUM_FLATTEN void traverse(SetupPrimitives& primitives, bool scissored, const HiZ& hiZ, Sink& sink) {
  primitives.present &= ~hiZ.hiddenAmong<kSamples>(primitives);
  if (primitives.present == 0) return;
  if constexpr (Sink::kTakesPixels) {
    if (traversePixels<kEdges>(primitives, sink)) return;
  }
  traverseBlocks<kSamples, kEdges>(primitives, scissored, hiZ, sink);
}

RASTRUM_WIDE_END
}  // namespace rastrum
