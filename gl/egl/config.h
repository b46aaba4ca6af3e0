// The kinds of surface that there are (section 3.4).
#pragma once

#include "gl/egl/display.h"

namespace rastrum::egl {

struct Config {
  EGLint id;
  GLenum color, srgbColor, depthStencil;  // Internal formats. The last two may be GL_NONE.
  int samples;                            // 1 or 4.
};

// How eglChooseConfig compares an attribute with what is asked for (table 3.4).
enum class Match : uint8_t { AtLeast, Exact, Mask, Ignored };

struct Property {
  EGLint name, value;
  Match match = Match::AtLeast;
  EGLint wantedByDefault = EGL_DONT_CARE;
};

bool satisfies(const Property& property, EGLAttrib wanted);

std::span<const Config> allConfigs();

// Throws EGL_BAD_CONFIG if there is none.
const Config& configOf(EGLConfig handle);

bool suitsWindows(const Display& display, const Config& config);

}  // namespace rastrum::egl
