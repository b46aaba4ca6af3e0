// rastrum bench: times frames while the camera goes around the subject.
#pragma once

#include "app/options.h"
#include "bench/suite.h"

namespace rastrum {

struct BenchOptions {
  PictureOptions picture;
  int frames = 30;
  bool json = false;
  std::filesystem::path output;  // If given, it receives the last frame, or the suite's report.

  bool runsSuite = false;
  bench::SuiteOptions suite;
  std::filesystem::path baseline;
};

void runBench(const BenchOptions& options);

}  // namespace rastrum
