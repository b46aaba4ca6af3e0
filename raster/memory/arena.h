#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "raster/memory/large_array.h"
#include "raster/memory/prefetch.h"

namespace rastrum {

// Copies that stay put until reset(), in memory that the next frame reuses.
class Arena {
 public:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  std::span<const T> copy(std::span<const T> values) {
    if (values.empty()) return {};
    void* place = allocate(values.size_bytes(), alignof(T));

    return {static_cast<const T*>(std::memcpy(place, values.data(), values.size_bytes())), values.size()};
  }

  // Left unwritten.
  template <class T>
    requires std::is_trivially_copyable_v<T>
  std::span<T> allocate(size_t count) {
    return {static_cast<T*>(allocate(count * sizeof(T), alignof(T))), count};
  }

  void reset() { block_ = used_ = 0; }

 private:
  void* allocate(size_t bytes, size_t alignment) {
    used_ = (used_ + alignment - 1) & ~(alignment - 1);
    for (; block_ == blocks_.size() || used_ + bytes > blocks_[block_].size(); used_ = 0) {
      if (block_ < blocks_.size()) ++block_;
      if (block_ == blocks_.size())
        blocks_.emplace_back(std::max(bytes, kFirstBlock << std::min<size_t>(block_, 8)));
    }
    std::byte* const place = blocks_[block_].data() + std::exchange(used_, used_ + bytes);
    prefetchToWrite(place + kLookAhead, std::min(bytes, kLookAhead));
    return place;
  }

  static constexpr size_t kFirstBlock = 1 << 16, kLookAhead = 512;

  std::vector<LargeArray<std::byte>> blocks_;
  size_t block_ = 0, used_ = 0;
};

}  // namespace rastrum
