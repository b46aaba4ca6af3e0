#pragma once

#include <string_view>

namespace rastrum::glsl {

// The linker's hash of the program or library that this code is in, and glslang and LLVM with it. Empty if it
// was linked without --build-id.
std::string_view buildId();

}  // namespace rastrum::glsl
