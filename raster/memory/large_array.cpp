#include "raster/memory/large_array.h"

#include <algorithm>
#include <cstdint>
#include <new>

#include "raster/memory/huge_pages.h"

namespace rastrum {
namespace {

void* allocateLines(size_t bytes) {
  constexpr size_t kCacheLine = 64;
  void* memory = nullptr;
  if (posix_memalign(&memory, kCacheLine, bytes) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* allocateLarge(size_t bytes) {
  // A small array gets no slack, in which a sanitizer would miss an overrun.
  if (bytes < kHugePage) return allocateLines(std::max<size_t>(bytes, 1));
  if (bytes > SIZE_MAX / 2) throw std::bad_alloc();

  // A program may bring an allocator that aborts when asked to align to a huge page, as Chromium does. So we
  // take one page more, and note before the array where the block began.
  void* const block = allocateLines((bytes + 2 * kHugePage - 1) / kHugePage * kHugePage);
  void* const memory =
      static_cast<std::byte*>(block) + (kHugePage - reinterpret_cast<uintptr_t>(block) % kHugePage);
  static_cast<void**>(memory)[-1] = block;
  // A huge page is paid for whole, so the last one must be at least half full.
  preferHugePages(memory, bytes + kHugePage / 2);
  return memory;
}

void releaseLarge(void* memory, size_t bytes) {
  std::free(bytes < kHugePage ? memory : static_cast<void**>(memory)[-1]);
}

}  // namespace rastrum
