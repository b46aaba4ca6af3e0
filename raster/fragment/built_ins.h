// A fragment's built-in variables, such as gl_FragCoord. They are worked out only when something asks.
#pragma once

#include "raster/draw.h"
#include "raster/sample_grid.h"
#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The depth of a packet's primitives at a point within each pixel: the same bits that coverage found.
Int depthInPacket(const Draw& draw, const PrimitiveTable& table, const Quad* quads, SamplePosition within);

RASTRUM_WIDE_END
}  // namespace rastrum
