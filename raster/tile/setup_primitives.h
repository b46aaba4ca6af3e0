// Sixteen primitives after set-up, as coverage takes them.
#pragma once

#include <array>

#include "raster/draw.h"
#include "raster/sample_grid.h"
#include "raster/simd/lanes.h"

namespace rastrum {

// x and y count pixels from the tile's origin.
struct Edges {
  IntLanes a, b;
  std::array<IntLanes, kMaxSamples> c;
  IntLanes throughX, throughY, bias;  // What c was made from, kept only for an observer.
};

struct Shapes {
  LaneBits present;    // Those that may cover a sample of this tile.
  uint32_t blockRows;  // A bit for each row of blocks that their boxes reach.
  IntLanes id;         // As in Quad.
  IntLanes minX, minY, maxX, maxY;
  std::array<Edges, 4> edges;

  // A sample's depth is depth[sample] + (slopeY y + slopeX x), rounded in just that order.
  std::array<FloatLanes, kMaxSamples> depth;
  FloatLanes slopeX, slopeY;
};

constexpr int edgeCount(const Draw& draw) { return cornerCount(draw.topology) == 3 ? 3 : 4; }

}  // namespace rastrum
