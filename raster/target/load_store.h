// A tile's way in and out. In: each attachment's clear value, or what its target holds. Out: its samples, or
// their resolve. That is the only time that a frame writes to its targets.
#pragma once

#include "raster/schedule/partial_render.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Readies all of a tile but its samples.
void beginTile(const PartialRender& partial, int tileIndex, Tile& tile);

void loadTile(const PartialRender& partial, int tileIndex, Tile& tile);
void storeTile(const PartialRender& partial, int tileIndex, Tile& tile);

// In place of those, for a tile that nothing in the frame touches. Returns false if it needs them after all.
bool storeUntouchedTile(const PartialRender& partial, int tileIndex, Tile& tile);

RASTRUM_WIDE_END
}  // namespace rastrum
