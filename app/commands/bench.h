// rastrum bench: times frames while the camera goes around the subject.
#pragma once

#include "app/options.h"

namespace rastrum {

struct BenchOptions {
  PictureOptions picture;
  int frames = 30;
  bool json = false;
  std::filesystem::path output;  // If given, it receives the last frame.
};

void runBench(const BenchOptions& options);

}  // namespace rastrum
