#pragma once

#include <algorithm>

#include "raster/thread_pool.h"

namespace rastrum {

// Calls body(first, end, thread) for blocks that cover the numbers below `count`, in parallel if there is
// a pool. The blocks are the same for any number of threads.
template <class Body>
void forEachBlock(ThreadPool* threads, size_t count, const Body& body) {
  constexpr size_t kBlock = 4096;
  const size_t blocks = (count + kBlock - 1) / kBlock;
  const auto run = [&](size_t block, int thread) {
    body(block * kBlock, std::min(count, (block + 1) * kBlock), thread);
  };
  if (threads && blocks > 1) return threads->forEach(blocks, run);
  for (size_t block = 0; block < blocks; ++block) run(block, 0);
}

}  // namespace rastrum
