// Runs the suite's workloads on an OpenGL driver and on rastrum, turn about, and compares pictures and times.
// The arguments are parts of workloads' names.
#include <algorithm>
#include <cmath>

#include "bench/machine.h"
#include "bench/peer/gl_painter.h"
#include "bench/timing.h"

namespace rastrum::bench {
namespace {

// Taking turns spreads a busy spell of the machine over both sides.
constexpr int kTurns = 5, kFewestFramesInTurn = 2;
constexpr double kSecondsInTurn = 0.12;

// A picture is the same if at most this share of its pixels differ by more than this, of 255.
constexpr double kMostDifferent = 0.005;
constexpr int kSameColor = 4;

// The first frame of a turn finds the caches full of the other side's data, and is not counted.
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

int compare(const std::vector<std::string>& filters) {
  const std::vector<WorkloadEntry> entries = workloads(filters);
  fmt::print("{}\nrastrum on {}, {} threads, {}\n\n", openGlContext(), cpuName(), availableCores(),
             name(bestSimd()));
  fmt::print("{:<20} {:>10} {:>10} {:>7} {:>10}\n", "workload", "OpenGL ms", "rastrum ms", "ratio",
             "% differ");
  double sumOfLogs = 0, least = INFINITY;
  bool allSame = true;
  for (const WorkloadEntry& entry : entries) {
    const Workload workload = entry.make();
    Runner ours(workload, {});
    const GlPainter theirs(workload, ours.renderer().threads());
    std::vector<FrameTime> ourTimes, theirTimes;
    for (int turn = 0; turn < kTurns; ++turn) {
      takeTurn(theirTimes, [&] { theirs.drawFrame(); });
      takeTurn(ourTimes, [&] { ours.drawFrame(); });
    }
    const double peer = Timing(theirTimes).median, own = Timing(ourTimes).median;
    const double different = shareThatDiffers(ours.picture(), theirs.picture());
    fmt::print("{:<20} {:10.3f} {:10.3f} {:6.2f}x {:10.3f}{}\n", entry.name, peer, own, peer / own,
               100 * different, different > kMostDifferent ? "  THE PICTURES DIFFER" : "");
    std::fflush(stdout);
    sumOfLogs += std::log(peer / own);
    least = std::min(least, peer / own);
    allSame &= different <= kMostDifferent;
  }
  fmt::print("\ngeometric mean {:.2f}x, least {:.2f}x\n", std::exp(sumOfLogs / double(entries.size())),
             least);
  return allSame ? 0 : 1;
}

}  // namespace
}  // namespace rastrum::bench

int main(int count, char** arguments) try {
  return rastrum::bench::compare({arguments + 1, arguments + count});
} catch (const std::exception& fault) {
  std::fprintf(stderr, "rastrum_peer: %s\n", fault.what());
  return 1;
}
