// rastrum explain: why a pixel has its colour.
#pragma once

#include "app/options.h"

namespace rastrum {

struct ExplainOptions {
  PictureOptions picture;
  std::optional<glm::ivec2> pixel;
  bool json = false;
};

void runExplain(const ExplainOptions& options);

}  // namespace rastrum
