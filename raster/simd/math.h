// GLSL's scalar functions, on 16 lanes.
#pragma once

#include <limits>
#include <numbers>

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

#define RASTRUM_FORMULA RASTRUM_INLINE
#include "raster/simd/formulas.h"
#undef RASTRUM_FORMULA

RASTRUM_WIDE_END
}  // namespace rastrum
