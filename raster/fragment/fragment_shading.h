#pragma once

#include <span>

#include "raster/draw.h"
#include "raster/simd/vectors.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Takes quads of one draw through interpolation, the fragment shader and output, in order.
// There must be room after them to pad the last packet.
void shadeQuads(Tile& tile, const Draw& draw, std::span<Quad> quads, const IntLanes* pixelIds = nullptr);

RASTRUM_WIDE_END
}  // namespace rastrum
