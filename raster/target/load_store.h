// A tile's way in and out. In: its clear values, or the picture beneath. Out: the mean of each pixel's
// samples, in rows from the top. That is the only time that a frame writes to the framebuffer.
#pragma once

#include "raster/schedule/partial_render.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

void beginTile(const PartialRender& partial, int tileIndex, Tile& tile);
void finishTile(const PartialRender& partial, int tileIndex, Tile& tile);

// In place of both, for a tile that nothing in the frame touches.
void clearUntouchedTile(const PartialRender& partial, int tileIndex);

RASTRUM_WIDE_END
}  // namespace rastrum
