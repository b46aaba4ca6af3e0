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
};

struct SetupPrimitives {
  LaneBits present;    // Those that may cover a sample of this tile.
  uint32_t blockRows;  // A bit for each row of blocks that their boxes reach.
  IntLanes id;         // As in Quad.
  IntLanes minX, minY, maxX, maxY;
  std::array<Edges, 4> edges;

  // The depth of each sample of the tile's first pixel, and its change from pixel to pixel.
  std::array<FloatLanes, kMaxSamples> depth;
  FloatLanes slopeX, slopeY;
};

}  // namespace rastrum
