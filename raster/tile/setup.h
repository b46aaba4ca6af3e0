// Set-up: 16 primitives in, and out what coverage needs to draw each in one tile.
//
// Every primitive becomes a convex shape, the inside of three or four edges. An edge is a function
// a x + b y + c of the pixel, which is not negative inside (Pineda, "A Parallel Algorithm for Polygon
// Rasterization", 1988). It is exact, so two triangles that share an edge never disagree about a sample.
#pragma once

#include "raster/draw.h"
#include "raster/simd/native.h"
#include "raster/tile/setup_primitives.h"
#include "raster/tile/tile.h"

namespace rastrum {

RASTRUM_WIDE_BEGIN

// Takes up to 16 of the tile's primitives, from `first` on and before `end`.
void setUp(const Draw& draw, Tile& tile, uint32_t first, uint32_t end, SetupPrimitives& primitives);

RASTRUM_WIDE_END
}  // namespace rastrum
