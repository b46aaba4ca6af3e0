// What sampleBatch() does, for the formats that are filtered as floats and not as words.
#pragma once

#include "raster/shader/read_ahead.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace detail {

// Gives what samplePacket() would, with `outStride` bytes from one packet's colours to the next. Returns
// false if the sampler is not one of the usual kinds. Its texture must be a 2D one, and not of integers.
bool sampleFloatBatch(const Sampler2D& sampler, const StridedArray<Vec2>& uv, Vec4* out, size_t outStride);

}  // namespace detail
RASTRUM_WIDE_END
}  // namespace rastrum
