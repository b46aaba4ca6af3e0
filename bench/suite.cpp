#include "bench/suite.h"

#include <cmath>

#include "bench/machine.h"
#include "raster/error.h"

namespace rastrum::bench {
namespace {

constexpr size_t kFewestFrames = 5;

std::vector<RendererOptions> configurations(const SuiteOptions& options, const RendererOptions& given) {
  const int most = given.threads > 0 ? given.threads : availableCores();
  std::vector<RendererOptions> all;
  for (const Simd simd : options.sweepSimd ? supportedSimd() : std::vector{given.simd.value_or(bestSimd())}) {
    for (int threads = 1; options.sweepThreads && threads < most; threads *= 2)
      all.push_back({threads, simd});
    all.push_back({most, simd});
  }
  return all;
}

Result runOne(const WorkloadEntry& entry, const Workload& workload, const RendererOptions& options,
              double seconds) {
  resetPeakMemory();
  Runner runner(workload, options);
  std::vector<FrameTime> times;
  for (double spent = 0; spent < seconds || times.size() < kFewestFrames;)
    spent += times.emplace_back(runner.drawFrame()).whole;
  try {
    workload.check(runner.checkedPicture());
  } catch (const Error& fault) {
    throw Error("workload {} on {}: {}", entry.name, name(*options.simd), fault.what());
  }
  return {entry.name,
          entry.measures,
          std::string(name(*options.simd)),
          options.threads,
          workload.size,
          workload.samples,
          double(workload.primitiveCount()),
          workload.pixels > 0 ? workload.pixels : double(workload.size.x) * workload.size.y,
          double(workload.drawCount()),
          Timing(std::move(times)),
          peakMemory()};
}

}  // namespace

bool Result::exceedsNoise() const {
  constexpr double kBetweenRuns = 0.05;
  return std::abs(timing.median - before->median) > timing.spread + before->spread &&
         std::abs(change()) > kBetweenRuns;
}

void Report::compareWith(const Report& baseline) {
  for (Result& result : results)
    for (const Result& old : baseline.results)
      if (old.name == result.name && old.simd == result.simd && old.threads == result.threads)
        result.before = old.timing;
}

Report runSuite(const SuiteOptions& options, const RendererOptions& renderer,
                const std::function<void(const std::string&)>& starting) {
  const std::vector<WorkloadEntry> entries = workloads(options.only);
  Report report{cpuName(), writeBandwidth(Renderer(renderer).threads())};
  report.seed = options.seed.value_or(kDefaultSeed);
  for (const WorkloadEntry& entry : entries) {
    starting(entry.name);
    const Workload workload = entry.make(report.seed);
    for (const RendererOptions& configuration : configurations(options, renderer)) {
      report.results.push_back(runOne(entry, workload, configuration, options.seconds));
      report.results.back().textureSide = entry.textureSide(report.seed);
    }
  }
  return report;
}

}  // namespace rastrum::bench
