#include "raster/memory/large_array.h"

#include <algorithm>
#include <new>

#include "raster/memory/huge_pages.h"

namespace rastrum {

void* allocateLarge(size_t bytes) {
  constexpr size_t kCacheLine = 64;
  const bool isHuge = bytes >= kHugePage;
  // A small array gets no slack, in which a sanitizer would miss an overrun.
  const size_t size = isHuge ? (bytes + kHugePage - 1) / kHugePage * kHugePage : std::max<size_t>(bytes, 1);
  void* memory = nullptr;
  if (posix_memalign(&memory, isHuge ? kHugePage : kCacheLine, size) != 0) throw std::bad_alloc();
  // A huge page is paid for whole, so the last one must be at least half full.
  if (isHuge) preferHugePages(memory, bytes + kHugePage / 2);
  return memory;
}

}  // namespace rastrum
