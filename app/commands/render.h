// rastrum render: one picture into a file, with no display.
#pragma once

#include "app/options.h"

namespace rastrum {

struct RenderOptions {
  PictureOptions picture;
  std::filesystem::path output;
};

void runRender(const RenderOptions& options);

}  // namespace rastrum
