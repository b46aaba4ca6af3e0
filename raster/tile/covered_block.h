// One shape over one block of 4x4 pixels: which samples are inside, and how deep each is.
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

RASTRUM_WIDE_END
}  // namespace rastrum
