// Shading only what is visible. Opaque draws leave in each sample just the id of the primitive in front.
// When colours are needed, those ids become quads, and each visible pixel is shaded once for each primitive
// that shows in it.
#pragma once

#include <span>

#include "raster/draw.h"
#include "raster/simd/native.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Shades every sample that has a primitive waiting, and leaves none waiting.
// They all come before `endPrimitive` in the tile's list.
void shadeVisible(Tile& tile, std::span<const Draw> draws, uint32_t endPrimitive);

RASTRUM_WIDE_END
}  // namespace rastrum
