// rastrum view: the window. It is also what runs when no command is named.
#pragma once

#include "app/options.h"

namespace rastrum {

struct ViewOptions {
  PictureOptions picture{.size = {1280, 720}};
  bool watch = false;
};

// With no display, a lesson's picture goes into rastrum.png.
void runView(const ViewOptions& options);

}  // namespace rastrum
