#pragma once

#include "raster/image_view.h"
#include "raster/simd/target.h"

namespace rastrum {

// Decodes a row of pixels, and encodes them again.
template <Simd>
void convertRow(const std::byte* from, const PixelLayout& source, std::byte* to,
                const PixelLayout& destination, int count);

}  // namespace rastrum
