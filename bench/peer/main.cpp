// Draws the suite's workloads in three ways, turn about, and compares pictures and times: by one OpenGL
// program on llvmpipe and on our driver, and by rastrum's own shaders.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "bench/machine.h"
#include "bench/peer/gl_painter.h"
#include "bench/timing.h"

namespace rastrum::bench {
namespace {

// Taking turns spreads a busy spell of the machine over all sides.
constexpr int kTurns = 5, kFewestFramesInTurn = 2;
constexpr double kSecondsInTurn = 0.12;

// A picture is the same if at most this share of its pixels differ by more than this, of 255.
constexpr double kMostDifferent = 0.005;
constexpr int kSameColor = 4;

// The first frame of a turn finds the caches full of another side's data, and is not counted.
void takeTurn(std::vector<FrameTime>& times, const std::function<void()>& drawFrame) {
  drawFrame();
  double spent = 0;
  for (int frame = 0; frame < kFewestFramesInTurn || spent < kSecondsInTurn; ++frame)
    spent += times.emplace_back(FrameTime{{}, timeOnce(drawFrame)}).whole;
}

double shareThatDiffers(const Image& a, const Image& b) {
  size_t count = 0;
  for (size_t i = 0; i < a.pixels().size(); ++i) {
    const glm::ivec4 difference = glm::abs(glm::ivec4(a.pixels()[i]) - glm::ivec4(b.pixels()[i]));
    count += std::max({difference.r, difference.g, difference.b, difference.a}) > kSameColor ? 1 : 0;
  }
  return double(count) / double(a.pixels().size());
}

// In milliseconds, but for the share of pixels in which either of our pictures departs from llvmpipe's.
struct Comparison {
  double llvmpipe, driver, native, different;
};

Comparison compare(const Workload& workload, const GlContext& llvmpipe, const GlContext& driver) {
  Runner native(workload, {});
  GlPainter theirs(llvmpipe, workload, native.renderer().threads());
  GlPainter ours(driver, workload, native.renderer().threads());
  std::vector<FrameTime> theirTimes, ourTimes, nativeTimes;
  for (int turn = 0; turn < kTurns; ++turn) {
    takeTurn(theirTimes, [&] { theirs.drawFrame(); });
    takeTurn(ourTimes, [&] { ours.drawFrame(); });
    takeTurn(nativeTimes, [&] { native.drawFrame(); });
  }
  const Image reference = theirs.checkedPicture();
  return {Timing(theirTimes).median, Timing(ourTimes).median, Timing(nativeTimes).median,
          std::max(shareThatDiffers(ours.checkedPicture(), reference),
                   shareThatDiffers(native.checkedPicture(), reference))};
}

void printSummary(std::string_view what, const std::vector<double>& ratios) {
  if (ratios.empty()) return;
  double sumOfLogs = 0;
  for (const double ratio : ratios) sumOfLogs += std::log(ratio);
  fmt::print("{}: geometric mean {:.2f}x, least {:.2f}x\n", what, std::exp(sumOfLogs / double(ratios.size())),
             std::ranges::min(ratios));
}

// Returns whether all pictures were the same.
bool compareAll(const std::vector<WorkloadEntry>& entries, int seed) {
  const GlContext llvmpipe("llvmpipe"), driver("rastrum");
  fmt::print("{}\n{}\n{}, {} threads, {}, seed {}\n\n", llvmpipe.description(), driver.description(),
             cpuName(), availableCores(), name(bestSimd()), seed);
  fmt::print("{:<20} {:>11} {:>10} {:>7} {:>10} {:>7} {:>9}\n", "workload", "llvmpipe ms", "driver ms",
             "ratio", "native ms", "ratio", "% differ");
  std::vector<double> driverRatios, nativeRatios;
  bool allSame = true;
  for (const WorkloadEntry& entry : entries) {
    const Workload workload = entry.make(seed);
    if (!GlPainter::canDraw(workload)) {
      fmt::print("{:<20} has no OpenGL program\n", entry.name);
      continue;
    }
    const Comparison result = compare(workload, llvmpipe, driver);
    driverRatios.push_back(result.llvmpipe / result.driver);
    nativeRatios.push_back(result.llvmpipe / result.native);
    const bool isSame = result.different <= kMostDifferent;
    fmt::print("{:<20} {:11.3f} {:10.3f} {:6.2f}x {:10.3f} {:6.2f}x {:9.3f}{}\n", entry.name, result.llvmpipe,
               result.driver, driverRatios.back(), result.native, nativeRatios.back(), 100 * result.different,
               isSame ? "" : "  THE PICTURES DIFFER");
    std::fflush(stdout);
    allSame &= isSame;
  }
  fmt::print("\n");
  printSummary("the same program on our driver", driverRatios);
  printSummary("native", nativeRatios);
  return allSame;
}

}  // namespace
}  // namespace rastrum::bench

int main(int count, char** arguments) try {
  using namespace rastrum::bench;
  std::vector<std::string> filters;
  int seed = kDefaultSeed;
  CLI::App app("Compares llvmpipe with rastrum's driver and with its native path");
  app.add_option("workloads", filters, "Parts of their names [all]");
  app.add_option("--seed", seed, "Chooses the sizes of textures [1]")->check(CLI::NonNegativeNumber);
  CLI11_PARSE(app, count, arguments);
  return compareAll(workloads(filters), seed) ? 0 : 1;
} catch (const std::exception& fault) {
  std::fprintf(stderr, "rastrum_peer: %s\n", fault.what());
  return 1;
}
