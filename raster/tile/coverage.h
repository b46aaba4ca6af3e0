// Coverage: one primitive and one block of 4x4 pixels in; which samples are inside, and how deep each is,
// out.
//
// This is the whole rule. A sample is inside where none of the primitive's edge functions is negative.
// traversal.h only finds the blocks that are worth asking about.
#pragma once

#include <array>

#include "raster/tile/depth_stencil.h"
#include "raster/tile/setup_primitives.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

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

template <int kSamples, int kEdges>
RASTRUM_INLINE void testEdges(const SetupPrimitives& primitives, size_t primitive, bool scissored,
                              CoveredBlock<kSamples>& block) {
  const Int x = loadSameHalves(kPixels<int32_t, kLaneX>[block.x]),
            y = load(kPixels<int32_t, kLaneY>[block.y]);
  // Numbers joined by `|` are negative if any of them is.
  Int signs[kSamples];
  RASTRUM_UNROLL(sample, kSamples, signs[sample] = 0);
  RASTRUM_UNROLL(side, kEdges, {
    const Edges& edge = primitives.edges[side];
    const Int across = x * edge.a[primitive], up = y * edge.b[primitive];
    RASTRUM_UNROLL(sample, kSamples,
                   signs[sample] = signs[sample] | (across + edge.c[sample][primitive] + up));
  });
  if (scissored) [[unlikely]] {
    const Int cutOff = (x - primitives.minX[primitive]) | (primitives.maxX[primitive] - x) |
                       (y - primitives.minY[primitive]) | (primitives.maxY[primitive] - y);
    RASTRUM_UNROLL(sample, kSamples, signs[sample] = signs[sample] | cutOff);
  }
  RASTRUM_UNROLL(sample, kSamples, block.outside[sample] = signs[sample] < 0);
}

// A sample's depth, from that of the same sample in the tile's first pixel and from slope x distance each
// way. Every path adds them here, and so rounds alike. The result never falls when one of the three rises.
RASTRUM_INLINE Int sampleDepth(const Float& inFirstPixel, const Float& riseAcross, const Float& riseUp) {
  return depthBits(inFirstPixel + (riseUp + riseAcross));
}

// One primitive's depth, in all lanes.
template <int kSamples>
struct PrimitiveDepth {
  RASTRUM_INLINE PrimitiveDepth(const SetupPrimitives& primitives, size_t primitive)
      : slopeX(primitives.slopeX[primitive]), slopeY(primitives.slopeY[primitive]) {
    RASTRUM_UNROLL(sample, kSamples, first[sample] = primitives.depth[sample][primitive]);
  }

  RASTRUM_INLINE void fill(CoveredBlock<kSamples>& block) const {
    const Float up = slopeY * load(kPixels<float, kLaneY>[block.y]),
                across = slopeX * loadSameHalves(kPixels<float, kLaneX>[block.x]);
    RASTRUM_UNROLL(sample, kSamples, block.depth[sample] = sampleDepth(first[sample], across, up));
  }

  Float slopeX, slopeY, first[kSamples];
};

RASTRUM_WIDE_END
}  // namespace rastrum
