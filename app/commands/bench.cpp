#include "app/commands/bench.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/stopwatch.h"
#include "app/studio.h"

namespace rastrum {
namespace {

constexpr int kWarmUpFrames = 3;
constexpr int kFormatVersion = 1;

struct FrameTime : StageTimes {
  double whole = 0;
};

std::vector<FrameTime> timeFrames(Studio& studio, int count) {
  for (int frame = 0; frame < kWarmUpFrames; ++frame) studio.draw();
  std::vector<FrameTime> times(count);
  for (int frame = 0; frame < count; ++frame) {
    if (frame > 0) studio.subject->moveCamera({.orbit = {.azimuthDegrees = 1}});
    const Stopwatch stopwatch;
    studio.draw();
    times[frame] = {studio.renderer.lastTimes(), stopwatch.seconds()};
  }
  return times;
}

// The time in milliseconds below which `share` of the frames lie, interpolated between two of them.
double quantile(std::vector<FrameTime>& times, double FrameTime::* part, double share) {
  std::ranges::sort(times, {}, part);
  const double rank = share * double(times.size() - 1);
  const size_t below = size_t(rank), above = std::min(below + 1, times.size() - 1);
  return 1000 * std::lerp(times[below].*part, times[above].*part, rank - double(below));
}

nlohmann::ordered_json summarize(Studio& studio, std::vector<FrameTime> times) {
  return {{"version", kFormatVersion},
          {"subject", studio.subject->name()},
          {"width", studio.target.size().x},
          {"height", studio.target.size().y},
          {"samples", studio.target.options().samples},
          {"simd", name(studio.renderer.simd())},
          {"threads", studio.renderer.threads().size()},
          {"frames", times.size()},
          {"median_ms", quantile(times, &FrameTime::whole, 0.5)},
          {"min_ms", quantile(times, &FrameTime::whole, 0)},
          {"p95_ms", quantile(times, &FrameTime::whole, 0.95)},
          {"stage_median_ms",
           {{"record", quantile(times, &FrameTime::record, 0.5)},
            {"vertices", quantile(times, &FrameTime::vertices, 0.5)},
            {"primitives", quantile(times, &FrameTime::primitives, 0.5)},
            {"tiles", quantile(times, &FrameTime::tiles, 0.5)}}}};
}

void printForPeople(const nlohmann::ordered_json& result) {
  fmt::print("{}: {} frames of {}x{}, samples {}, {}, threads {}\n", std::string(result["subject"]),
             int(result["frames"]), int(result["width"]), int(result["height"]), int(result["samples"]),
             std::string(result["simd"]), int(result["threads"]));
  const double median = result["median_ms"];
  fmt::print("median {:.2f} ms ({:.0f} frames/s), fastest {:.2f} ms, 95th percentile {:.2f} ms\n", median,
             1000 / median, double(result["min_ms"]), double(result["p95_ms"]));
  for (const auto& stage : result["stage_median_ms"].items())
    fmt::print("  {:<10} {:7.2f} ms\n", stage.key(), double(stage.value()));
}

}  // namespace

void runBench(const BenchOptions& options) {
  Studio studio(options.picture, options.output);
  const auto result = summarize(studio, timeFrames(studio, options.frames));
  if (!options.output.empty()) studio.save();
  if (options.json) {
    // A file's name need not be UTF-8.
    fmt::print("{}\n", result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
  } else {
    printForPeople(result);
  }
}

}  // namespace rastrum
