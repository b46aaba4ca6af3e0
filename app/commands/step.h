// rastrum step: one primitive's way through the stages, as pictures, data and a page to hand out.
#pragma once

#include "app/inspector/frame_capture.h"
#include "app/inspector/passes.h"
#include "app/options.h"

namespace rastrum {

struct StepOptions {
  PictureOptions picture;
  inspector::PassChoice pass;
  inspector::Selection selection;
  std::string variable;
  std::filesystem::path output;
};

void runStep(const StepOptions& options);

}  // namespace rastrum
