// Contexts, and which one each thread uses (section 3.3.7, and ARB_create_context).
#pragma once

#include "gl/glx/api.h"

namespace rastrum::glx {

// Of this thread's context, or null and 0.
Display* currentDisplay();
GLXDrawable currentDrawable();

// Destroys those that were made on it, and leaves the current one if that draws there.
void forgetContexts(Display* display);

}  // namespace rastrum::glx
