// A triangle that covers one pixel still costs a whole quad, only so that its shader can take derivatives.
// For a shader that takes none, each lane of a packet can have a primitive of its own instead.
#pragma once

#include "raster/draw.h"
#include "raster/simd/wide.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Whether a draw with this many primitives in the tile is better shaded so.
bool suitsPixelPacking(const Tile& tile, const Draw& draw, uint32_t primitives);

// Shades the samples that these primitives are in front at, and takes them out of Tile::visible. Returns
// false if it left some, in blocks where they are sparse.
bool shadePackedPixels(Tile& tile, const Draw& draw, uint32_t beginPrimitive, uint32_t endPrimitive);

RASTRUM_WIDE_END
}  // namespace rastrum
