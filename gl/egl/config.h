// The kinds of surface that there are (section 3.4).
#pragma once

#include "gl/egl/display.h"

namespace rastrum::egl {

struct Config {
  EGLint id;
  GLenum color, srgbColor, depthStencil;  // Internal formats. The last two may be GL_NONE.
  int samples;                            // 1 or 4.
};

// Throws EGL_BAD_CONFIG if there is none.
const Config& configOf(EGLConfig handle);

bool suitsWindows(const Display& display, const Config& config);

}  // namespace rastrum::egl
