#include "raster/large_array.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <algorithm>
#include <new>

namespace rastrum {

void* allocateLarge(size_t bytes) {
  constexpr size_t kCacheLine = 64, kHugePage = size_t{2} << 20;
  const bool isHuge = bytes >= kHugePage;
  // A small array gets no slack, in which a sanitizer would miss an overrun.
  const size_t size = isHuge ? (bytes + kHugePage - 1) / kHugePage * kHugePage : std::max<size_t>(bytes, 1);
  void* memory = nullptr;
  if (posix_memalign(&memory, isHuge ? kHugePage : kCacheLine, size) != 0) throw std::bad_alloc();
#if defined(__linux__)
  // A huge page is paid for whole, so the last one must be at least half full.
  if (isHuge) madvise(memory, (bytes + kHugePage / 2) / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace rastrum
