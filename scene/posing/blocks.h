#pragma once

#include <algorithm>

#include "raster/thread_pool.h"

namespace rastrum {

constexpr size_t kBlockSize = 4096;

// Calls body(first, end, thread) for blocks that cover the numbers below `count`, in parallel if there is
// a pool. The blocks are the same for any number of threads.
template <class Body>
void forEachBlock(ThreadPool* threads, size_t count, const Body& body) {
  const size_t blocks = (count + kBlockSize - 1) / kBlockSize;
  const auto run = [&](size_t block, int thread) {
    body(block * kBlockSize, std::min(count, (block + 1) * kBlockSize), thread);
  };
  if (threads && blocks > 1) return threads->forEach(blocks, run);
  for (size_t block = 0; block < blocks; ++block) run(block, 0);
}

}  // namespace rastrum
