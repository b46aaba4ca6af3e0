// Contexts, and which one each thread uses (section 3.7).
#pragma once

#include "gl/egl/surface.h"

namespace rastrum::egl {

struct Context {
  Display* display;      // Null for one of GLX.
  const Config* config;  // Null if it suits every surface.
  std::shared_ptr<gl::Context> gl;
  bool hasHadSurface = false;

  // While it is current.
  std::shared_ptr<Context> self;
  std::shared_ptr<Surface> draw, read;
};

// This thread's, or null.
Context* currentContext();

// A change of context takes these three steps. The first lets other threads in, so checks come after it.
void finishBeforeLeaving();
void leaveContext();
void enterContext(const std::shared_ptr<Context>& context, const std::shared_ptr<Surface>& draw,
                  const std::shared_ptr<Surface>& read);

// Runs all that the context has recorded. It must be current to this thread.
void finish(Context& context);

}  // namespace rastrum::egl
