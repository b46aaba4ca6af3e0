// Windows and pbuffers (sections 3.3.4 to 3.3.6).
#pragma once

#include "gl/glx/config.h"

namespace rastrum::glx {

// What a context of this config draws into. A plain X window gets a surface when it is first used.
std::shared_ptr<egl::Surface> surfaceToUse(Display* display, GLXDrawable id, const Config& config);

// Nothing tells the driver when a plain X window is destroyed, so it asks now and then.
void forgetWindowsThatAreGone(Display* display);
void forgetDrawables(Display* display);

}  // namespace rastrum::glx
