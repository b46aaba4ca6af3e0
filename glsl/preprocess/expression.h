#pragma once

#include <cstdint>

#include "glsl/preprocess/tokens.h"

namespace rastrum::glsl {

// Takes one integer expression, as #if and #line have them, from the front of `tokens`, and returns its
// value.
int32_t takeExpression(Tokens& tokens, int line);

}  // namespace rastrum::glsl
