// Framebuffer configs, and the visuals that stand for them (sections 3.3.3 and 3.4).
#pragma once

#include "gl/glx/screen.h"

namespace rastrum::glx {

// Its address is the handle, which is good until the process ends.
struct Config {
  const egl::Config& buffers;
  bool isDoubleBuffered;
  int screen, id;  // Ids count from 1.
};

// These throw GLXBadFBConfig and BadValue.
const Config& configOf(GLXFBConfig handle);
const Config& configOf(Display* display, const XVisualInfo& visual);

}  // namespace rastrum::glx
