// All that recorded draws read: copies of what the program may change, and shares in the objects that it may
// replace or delete. Once it has grown, it allocates nothing.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <unordered_map>

#include "gl/vertices/buffer.h"
#include "raster/memory/arena.h"

namespace rastrum::gl {

class DrawResources {
 public:
  // Left unwritten. One vector's worth of bytes before it is safe to read, as vertex input needs.
  template <class T>
  std::span<T> allocate(size_t count) {
    const std::span<Vector> vectors =
        arena_.allocate<Vector>(1 + (count * sizeof(T) + sizeof(Vector) - 1) / sizeof(Vector));
    copiedBytes_ += vectors.size_bytes();
    return {reinterpret_cast<T*>(vectors.data() + 1), count};
  }

  template <class T>
  std::span<const T> copy(std::span<const T> values) {
    const std::span<T> copies = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), copies.begin());
    return copies;
  }

  template <class T>
  void hold(const std::shared_ptr<T>& object, size_t bytes = 0) {
    if (held_.try_emplace(object.get(), object, bytes).second) bytesHeldSinceCount_ += bytes;
  }

  bool holds(const void* object) const { return held_.contains(object); }

  // Part of a buffer, as it is now.
  std::span<const std::byte> keep(Buffer& buffer, std::span<const std::byte> part);

  // Whether too much memory is kept for these draws alone. What the program still has does not count.
  bool isOverBudget();

  void clear();

 private:
  struct alignas(16) Vector {
    std::array<std::byte, 16> bytes;
  };
  struct Held {
    std::shared_ptr<const void> object;
    size_t bytes;
  };

  Arena arena_;
  std::pmr::unsynchronized_pool_resource nodes_;
  std::pmr::unordered_map<const void*, Held> held_{&nodes_};
  size_t copiedBytes_ = 0, orphanedBytes_ = 0, bytesHeldSinceCount_ = 0;
};

}  // namespace rastrum::gl
