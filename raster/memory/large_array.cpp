#include "raster/memory/large_array.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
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

void* allocateFresh(size_t bytes) {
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

struct LargeBlock {
  void* memory;
  size_t bytes;

  void release() const { std::free(bytes < kHugePage ? memory : static_cast<void**>(memory)[-1]); }
};

// The C library gives large blocks back to the system, and their next use faults every page in again, which
// takes longer than filling them. So the last few wait here for a request of the same size.
class SpareBlocks {
 public:
  static constexpr size_t kLeastBytes = size_t{64} << 10;

  // Null if there is none. As many bytes are then released, so that the spares never raise the peak.
  void* take(size_t bytes) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return nullptr;
    for (size_t index = count_; index-- > 0;)
      if (blocks_[index].bytes == bytes) return remove(index).memory;
    for (const size_t before = bytes_; count_ > 0 && before - bytes_ < bytes;) remove(0).release();
    return nullptr;
  }

  void keep(const LargeBlock& block) {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || block.bytes > kMostBytes) return block.release();
    while (count_ == blocks_.size() || bytes_ + block.bytes > kMostBytes) remove(0).release();
    blocks_[count_++] = block;
    bytes_ += block.bytes;
  }

 private:
#if defined(RASTRUM_SANITIZED)
  static constexpr size_t kMostBytes = 0;  // A sanitizer must see each block's life end.
#else
  static constexpr size_t kMostBytes = size_t{128} << 20;
#endif

  LargeBlock remove(size_t index) {
    const LargeBlock block = blocks_[index];
    std::shift_left(blocks_.begin() + index, blocks_.begin() + count_--, 1);
    bytes_ -= block.bytes;
    return block;
  }

  std::mutex mutex_;                     // Never waited for, since a fork may have left it locked.
  std::array<LargeBlock, 64> blocks_{};  // The oldest first.
  size_t count_ = 0, bytes_ = 0;
};

constinit SpareBlocks spareBlocks;

}  // namespace

void* allocateLarge(size_t bytes) {
  void* const spare = bytes >= SpareBlocks::kLeastBytes ? spareBlocks.take(bytes) : nullptr;
  return spare != nullptr ? spare : allocateFresh(bytes);
}

void releaseLarge(void* memory, size_t bytes) {
  const LargeBlock block{memory, bytes};
  bytes >= SpareBlocks::kLeastBytes ? spareBlocks.keep(block) : block.release();
}

}  // namespace rastrum
