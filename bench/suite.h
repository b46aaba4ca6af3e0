// Running the workloads, and the results as they are stored.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/timing.h"

namespace rastrum::bench {

struct SuiteOptions {
  std::vector<std::string> only;  // Parts of names.
  double seconds = 1.5;           // For each workload.
  std::optional<int> seed;        // By default the baseline's, or else kDefaultSeed.
  bool sweepThreads = false, sweepSimd = false;
};

struct Result {
  std::string name, measures, simd;
  int threads = 0;
  glm::ivec2 size{0};
  int samples = 1;
  double primitives = 0, pixels = 0, draws = 0;
  Timing timing;
  double peakBytes = 0;
  int textureSide = 0;

  // The same workload, target and threads in the baseline.
  std::optional<Timing> before;

  double perSecond(double count) const { return 1000 * count / timing.median; }
  // Of the median, as a share of the baseline's.
  double change() const { return timing.median / before->median - 1; }
  // Whether the medians are further apart than both spreads together, and than runs differ for no reason.
  bool exceedsNoise() const;
};

struct Report {
  std::string cpu;
  double bytesPerSecond = 0;  // Of writing to memory, on all threads.
  std::vector<Result> results;
  int seed = 0;  // Of the textures' sides.

  // How near writing the picture alone comes to the memory's bandwidth.
  double bandwidthShare(const Result& result) const {
    return result.perSecond(4.0 * result.size.x * result.size.y) / bytesPerSecond;
  }
  void compareWith(const Report& baseline);
};

// Throws if a picture is wrong. `starting` hears each workload's name.
Report runSuite(const SuiteOptions& options, const RendererOptions& renderer,
                const std::function<void(const std::string&)>& starting);

}  // namespace rastrum::bench
