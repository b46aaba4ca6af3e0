#pragma once

#include "raster/blit.h"
#include "raster/simd/target.h"

namespace rastrum {

// What convertRows() does on one thread, for two layouts that differ.
template <Simd>
void convertRowsAs(const PixelRows<const std::byte>& from, const PixelRows<std::byte>& to, glm::ivec2 size);

}  // namespace rastrum
