// What a shader computes from uniforms alone, such as `projection * view * model`, is the same for a whole
// draw. It moves into a HoistedFunction, which runs once, and the shader loads the results.
//
// No instruction that we write can trap, so it does no harm that the shader might never have come to it.
#pragma once

#include <span>

#include "glsl/ir/builder.h"

namespace rastrum::glsl::ir {

struct Hoisted {
  LLVMValueRef function = nullptr;  // If there are any words.
  int words = 0;
};

// This leaves dead instructions behind, in all the functions.
Hoisted hoistUniforms(std::span<const LLVMValueRef> shaders);

}  // namespace rastrum::glsl::ir
