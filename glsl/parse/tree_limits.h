#pragma once

namespace glslang {
class TIntermediate;
}

namespace rastrum::glsl {

// Throws an Error if a parsed shader is past one of limits.h, before anything recurses through its tree.
void checkLimits(const glslang::TIntermediate& tree);

}  // namespace rastrum::glsl
