#include "raster/large_array.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <new>

namespace rastrum {

void* allocateLarge(size_t bytes) {
  constexpr size_t kCacheLine = 64, kHugePage = size_t{2} << 20;
  const size_t alignment = bytes >= kHugePage ? kHugePage : kCacheLine;
  const size_t rounded = (bytes / alignment + 1) * alignment;
  void* memory = std::aligned_alloc(alignment, rounded);
  if (memory == nullptr) throw std::bad_alloc();
#if defined(__linux__)
  // A huge page is paid for whole, so the last one must be at least half full.
  if (bytes >= kHugePage) madvise(memory, (bytes + kHugePage / 2) / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace rastrum
