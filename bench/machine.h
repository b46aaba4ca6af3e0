// What a result has to say about the machine that it came from.
#pragma once

#include <string>

#include "raster/thread_pool.h"

namespace rastrum::bench {

std::string cpuName();

// The bytes a second that these threads can write to memory, far past the caches.
double writeBandwidth(ThreadPool& threads);

// The most memory that the process has held, in bytes. On Linux, that is since the last reset.
double peakMemory();
void resetPeakMemory();

}  // namespace rastrum::bench
