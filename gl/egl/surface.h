// Pbuffers and windows (section 3.5).
#pragma once

#include "gl/egl/config.h"
#include "gl/x11/drawable.h"

namespace rastrum::egl {

struct Surface : x11::Drawable {
  Surface(const Config& config, bool isSrgb);

  const Config& config;
  bool isSrgb;
  bool isCurrent = false;

  // These change nothing, but a program can ask for them.
  EGLint swapBehavior = EGL_BUFFER_DESTROYED, renderBuffer = EGL_BACK_BUFFER;
  EGLint isLargest = EGL_FALSE, hasMipmaps = EGL_FALSE, mipmapLevel = 0;
};

}  // namespace rastrum::egl
