// rastrum explain: why a pixel has its colour.
#pragma once

#include "app/inspector/passes.h"
#include "app/options.h"

namespace rastrum {

struct ExplainOptions {
  PictureOptions picture;
  inspector::PassChoice pass;
  std::optional<glm::ivec2> pixel;
  bool json = false;
};

void runExplain(const ExplainOptions& options);

}  // namespace rastrum
