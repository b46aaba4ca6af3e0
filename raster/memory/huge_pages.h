// Huge pages spare large arrays page faults and TLB misses.
#pragma once

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <cstddef>
#include <memory>

namespace rastrum {

constexpr size_t kHugePage = size_t{2} << 20;

// Asks for the huge pages that lie wholly within memory not yet written. It is only a hint.
inline void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#if defined(__linux__)
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace rastrum
