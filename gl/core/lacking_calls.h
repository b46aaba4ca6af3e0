// What becomes of a call that the driver lacks: it does nothing, but never in silence.
#pragma once

#include <string_view>

namespace rastrum::gl {

struct Context;

// Names the call on standard error, once. In a core context it is GL_INVALID_OPERATION too.
void reportLackingCall(Context& context, std::string_view name) noexcept;

// Names anything else that a program needs in vain, once.
void reportLacking(std::string_view what);

// The same for a use of the fixed functions, such as "glEnable(GL_FOG)". Only the first is named, unless
// RASTRUM_VERBOSE is set.
void reportFixedFunction(std::string_view use);

// A function that reports this call and returns zero, whatever its parameters are.
void* standInFor(std::string_view name);

// An entry point is not told its own name, so each of these stands for one, and passes its number on.
constexpr int kStandInCount = 4096;
void* numberedStandIn(int number);
long enterStandIn(int number) noexcept;

}  // namespace rastrum::gl
