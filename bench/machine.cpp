#include "bench/machine.h"

#include <sys/resource.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include <algorithm>
#include <cstring>
#include <fstream>

#include "bench/timing.h"
#include "raster/memory/large_array.h"

namespace rastrum::bench {

std::string cpuName() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);)
    if (line.starts_with("model name")) return line.substr(std::min(line.find(':') + 2, line.size()));
  return "unknown CPU";
}

double writeBandwidth(ThreadPool& threads) {
  constexpr size_t kPiece = size_t{16} << 20, kPieces = 32;
  LargeArray<std::byte> memory(kPiece * kPieces);
  double best = INFINITY;
  for (int round = 0; round < 4; ++round) {
    best = std::min(best, timeOnce([&] {
                      threads.forEach(kPieces, [&](size_t piece, int) {
                        std::memset(&memory[piece * kPiece], round, kPiece);
                      });
                    }));
  }
  return double(memory.size()) / best;
}

double peakMemory() {
#if defined(__linux__)
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  double kibibytes = 0;
  status >> kibibytes;
  return 1024 * kibibytes;
#else
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return double(usage.ru_maxrss);  // In bytes on macOS.
#endif
}

void resetPeakMemory() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
  std::ofstream("/proc/self/clear_refs") << 5;  // See proc(5).
}

}  // namespace rastrum::bench
