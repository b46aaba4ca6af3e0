// Coverage: one shape in; out, for each block that it may touch, the samples inside it and their depths.
#pragma once

#include <algorithm>
#include <bit>

#include "raster/stages/depth_stencil.h"
#include "raster/stages/setup.h"
#include "raster/stages/tile.h"
#include "raster/stages/window_primitives.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <int kSamples>
struct CoveredBlock {
  int x, y;  // In blocks.
  Mask covered[kSamples];
  Int depth[kSamples];

  int index() const { return y * kBlocksAcross + x; }
};

// A bit for each block of row `y` that is not wholly outside some edge: each edge is tried at the block's
// corner that is deepest inside it, for all 16 blocks at once.
template <int kSamples, int kEdges>
RASTRUM_INLINE LaneBits blocksInReach(const Shapes& shapes, int shape, int y) {
  Int outside = 0;
  RASTRUM_UNROLL(kEdges, {
    const Edges& edge = shapes.edges[i];
    const int32_t a = edge.a[shape], b = edge.b[shape];
    int32_t c = edge.c[0][shape];
    for (int sample = 1; sample < kSamples; ++sample) c = std::max(c, edge.c[sample][shape]);
    const int32_t best = c + b * (y * kBlockSide) + (std::max(a, 0) + std::max(b, 0)) * (kBlockSide - 1);
    outside = outside | (laneNumber() * (a * kBlockSide) + best);
  })
  return ~bits(outside < 0);
}

template <int kSamples, int kEdges, class Visit>
RASTRUM_INLINE void cover(const Shapes& shapes, int shape, glm::ivec2 tileOrigin, bool scissored,
                          Visit& visit) {
  const int minX = shapes.minX[shape], minY = shapes.minY[shape], maxX = shapes.maxX[shape],
            maxY = shapes.maxY[shape];
  const int left = minX >> 2, right = maxX >> 2, top = maxY >> 2;
  const DepthPlanes plane{shapes.depthX[shape], shapes.depthY[shape], shapes.depth[shape],
                          shapes.slopeX[shape], shapes.slopeY[shape]};

  CoveredBlock<kSamples> block;
  for (block.y = minY >> 2; block.y <= top; ++block.y) {
    int first = left, last = right;
    if (right - left > 2) {
      const LaneBits inReach =
          blocksInReach<kSamples, kEdges>(shapes, shape, block.y) & firstLanes(right + 1) >> left << left;
      if (inReach == 0) continue;
      first = std::countr_zero(inReach);
      last = std::bit_width(inReach) - 1;
    }

    Int x = load(kLaneX) + first * kBlockSide;
    const Int y = load(kLaneY) + block.y * kBlockSide;
    Int edge[kEdges];  // a x + b y
    RASTRUM_UNROLL(kEdges, edge[i] = x * shapes.edges[i].a[shape] + y * shapes.edges[i].b[shape])
    Float subpixelX = toFloat((x + tileOrigin.x) << kSubpixelBits), row[kSamples];
    const Float subpixelY = toFloat((y + tileOrigin.y) << kSubpixelBits);
    RASTRUM_UNROLL(kSamples, row[i] = plane.alongRow(subpixelY + samplePosition(kSamples, i).y))

    for (block.x = first; block.x <= last; ++block.x) {
      Int cutOff = 0;
      if (scissored) {
        x = load(kLaneX) + block.x * kBlockSide;
        cutOff = (x - minX) | (maxX - x) | (y - minY) | (maxY - y);
      }
      RASTRUM_UNROLL(kSamples, {
        constexpr int kSample = i;
        Int signs = cutOff;
        RASTRUM_UNROLL(kEdges, signs = signs | (edge[i] + shapes.edges[i].c[kSample][shape]))
        block.covered[i] = signs > -1;
        block.depth[i] = depthBits(plane.at(subpixelX + samplePosition(kSamples, i).x, row[i]));
      })
      visit(block);

      RASTRUM_UNROLL(kEdges, edge[i] = edge[i] + shapes.edges[i].a[shape] * kBlockSide)
      subpixelX += kBlockSide * kSubpixels;
    }
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
