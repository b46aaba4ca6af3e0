#pragma once

#include <algorithm>

#include "raster/thread_pool.h"

namespace rastrum {

// Calls body(y) for each row of an image, in parallel. One row is too little work to hand to a thread.
template <class Body>
void forEachRow(ThreadPool& threads, int height, const Body& body) {
  constexpr int kBand = 32;
  threads.forEach((height + kBand - 1) / kBand, [&](size_t band, int) {
    for (int y = int(band) * kBand; y < std::min(int(band + 1) * kBand, height); ++y) body(y);
  });
}

}  // namespace rastrum
