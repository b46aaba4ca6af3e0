// The names of constants and parameters, for messages. The build takes them from Khronos's headers.
#pragma once

#include <string>

#include "gl/core/chapter.h"

namespace rastrum::gl {

// Such as `glBindTexture(target = GL_TEXTURE_2D, texture = 7)`.
std::string describeCall(std::string_view name, std::span<const Argument> arguments);

// "glGenBuffersARB" gives "glGenBuffers": a call keeps its meaning as it moves from ARB or EXT into the core.
std::string_view withoutSuffix(std::string_view name);

// Whether only the compatibility profile has this call.
bool isFixedFunction(std::string_view name);

}  // namespace rastrum::gl
