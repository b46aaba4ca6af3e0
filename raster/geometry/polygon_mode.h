// Polygon modes (OpenGL 4.6, section 14.6.4): triangles in, their edges or corners out, as lines or points.
//
// A triangle is clipped and culled as a triangle. Its pieces keep its facing, its flat varyings, its number
// and its polygon offset. From binning on they are lines or points like any others.
#pragma once

#include "raster/schedule/partial_render.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The primitive pass, for some triangles of a draw whose mode is not Fill.
void binUnfilled(const PartialRender& partial, uint32_t draw, uint32_t first, uint32_t count, Bins& bins);

RASTRUM_WIDE_END
}  // namespace rastrum
