// The kinds of context that there are, and which one a program gets for what it asks.
#pragma once

#include <compare>
#include <string>

#include "gl/core/api.h"

namespace rastrum::gl {

enum class Api : uint8_t {
  Es,    // 3.0, which runs programs for 2.0 as they are.
  Core,  // Desktop OpenGL 3.3.
  // The same, but for programs that name no profile: it has vertex array 0, arrays in the program's memory,
  // and names that were not generated. It lacks the fixed functions, and says so.
  Compatibility,
};

struct Version {
  auto operator<=>(const Version&) const = default;

  int major, minor;
};

constexpr Version kEsVersion{3, 0};
// 3.3, or a later one that RASTRUM_GL_VERSION tells the driver to claim.
Version desktopVersion();

// What EGL's and GLX's attributes for a new context have in common.
struct ContextRequest {
  // Whether Khronos has defined such a context, and whether the driver has one that is compatible with it.
  bool isDefined() const;
  bool isSupported() const;
  std::string refusal() const;  // Why not.
  Api api() const;

  bool isEs = false;
  Version version{1, 0};
  bool wantsCoreProfile = true;  // Versions before 3.2 have no profiles.
  bool isForwardCompatible = false, isDebug = false;
};

}  // namespace rastrum::gl
