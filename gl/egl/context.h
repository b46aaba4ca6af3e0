// Contexts, and which one each thread uses (section 3.7).
#pragma once

#include "gl/egl/surface.h"

namespace rastrum::egl {

struct Context {
  Display& display;
  const Config* config;  // Null if it suits every surface.
  std::shared_ptr<gl::Context> gl;
  bool hasHadSurface = false;

  // While it is current.
  std::shared_ptr<Context> self;
  std::shared_ptr<Surface> draw, read;
};

// This thread's, or null.
Context* currentContext();

// Runs all that the context has recorded. It must be current to this thread.
void finish(Context& context);

}  // namespace rastrum::egl
