#pragma once

#include "raster/frame.h"

namespace rastrum {

template <Simd>
void drawClear(Frame& frame, const ClearRegion& region);

}  // namespace rastrum
