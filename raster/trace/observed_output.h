// The colours that a trace reports are those of the first attachment, as four bytes: its own if it has them.
#pragma once

#include "raster/simd/vectors.h"
#include "raster/trace/observer.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// For a value on its way into that attachment.
IntLanes asShown(const Tile& tile, const Vec4& value);

RASTRUM_WIDE_END
}  // namespace rastrum
