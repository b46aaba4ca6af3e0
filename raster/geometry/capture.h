#pragma once

#include "raster/transform_feedback.h"

namespace rastrum {

// Shades the corners from `begin` to `end`, counted through all of a draw's primitives. The draw's very first
// goes to place `firstPlace` of each array.
template <Simd>
void captureCorners(const Draw& draw, size_t begin, size_t end, std::span<const CapturedOutput> outputs,
                    size_t firstPlace);

}  // namespace rastrum
