// A convolution is often written with all the taps of its kernel, those of weight zero too. GLSL lets a
// product with the constant 0 be 0, so the texture need not be read for them.
#pragma once

#include <vector>

#include "glsl/spirv/module.h"

namespace rastrum::glsl::spirv {

// For each id: false if all that becomes of the value is to be multiplied by a constant 0.
std::vector<bool> findRelevantValues(const Module& module);

}  // namespace rastrum::glsl::spirv
