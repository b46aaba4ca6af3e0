#include "app/commands/bench.h"

#include <nlohmann/json.hpp>

#include "app/commands/bench_suite.h"
#include "app/commands/offscreen_renderer.h"
#include "app/io/console.h"
#include "app/io/escape.h"
#include "raster/stopwatch.h"

namespace rastrum {
namespace {

constexpr int kFormatVersion = 1;

bench::Timing timeFrames(OffscreenRenderer& offscreen, int count) {
  for (int frame = 0; frame < bench::kWarmUpFrames; ++frame) offscreen.draw();
  std::vector<bench::FrameTime> times(count);
  for (int frame = 0; frame < count; ++frame) {
    if (frame > 0) offscreen.subject->moveCamera({.orbit = {.azimuthDegrees = 1}});
    const Stopwatch stopwatch;
    offscreen.draw();
    times[frame] = {offscreen.renderer.lastTimes(), stopwatch.seconds()};
  }
  return bench::Timing(std::move(times));
}

nlohmann::ordered_json summarize(OffscreenRenderer& offscreen, const bench::Timing& timing) {
  return {{"version", kFormatVersion},
          {"subject", offscreen.subject->name()},
          {"width", offscreen.target.size().x},
          {"height", offscreen.target.size().y},
          {"samples", offscreen.target.options().samples},
          {"simd", name(offscreen.renderer.simd())},
          {"threads", offscreen.renderer.threads().size()},
          {"frames", timing.frames},
          {"median_ms", timing.median},
          {"min_ms", timing.fastest},
          {"p95_ms", timing.percentile95},
          {"stage_median_ms",
           {{"record", timing.stages.record},
            {"vertices", timing.stages.vertices},
            {"primitives", timing.stages.primitives},
            {"tiles", timing.stages.tiles}}}};
}

std::string timingForPeople(const nlohmann::ordered_json& result) {
  std::string text = fmt::format("{}: {} frames of {}x{}, samples {}, {}, threads {}\n",
                                 escaped(std::string(result["subject"])), int(result["frames"]),
                                 int(result["width"]), int(result["height"]), int(result["samples"]),
                                 std::string(result["simd"]), int(result["threads"]));
  const double median = result["median_ms"];
  text += fmt::format("median {:.2f} ms ({:.0f} frames/s), fastest {:.2f} ms, 95th percentile {:.2f} ms\n",
                      median, 1000 / median, double(result["min_ms"]), double(result["p95_ms"]));
  for (const auto& stage : result["stage_median_ms"].items())
    text += fmt::format("  {:<10} {:7.2f} ms\n", stage.key(), double(stage.value()));
  return text;
}

}  // namespace

void runBench(const BenchOptions& options) {
  if (options.runsSuite) return runBenchSuite(options);
  OffscreenRenderer offscreen(options.picture, options.output);
  const auto result = summarize(offscreen, timeFrames(offscreen, options.frames));
  if (!options.output.empty()) offscreen.save();
  // A file's name need not be UTF-8.
  printResult(options.json ? result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'
                           : timingForPeople(result));
}

}  // namespace rastrum
