#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace rastrum {

// Aligned to a cache line and left unwritten. Large sizes ask for huge pages, which spare page faults and
// TLB misses.
void* allocateLarge(size_t bytes);
void releaseLarge(void* memory, size_t bytes);

template <class T>
struct LargeAllocator {
  using value_type = T;

  T* allocate(size_t count) { return static_cast<T*>(allocateLarge(count * sizeof(T))); }
  void deallocate(T* elements, size_t count) { releaseLarge(elements, count * sizeof(T)); }
  // Leaves new elements unwritten.
  static void construct(T* element) { new (element) T; }
  bool operator==(const LargeAllocator&) const = default;
};

// Storage for textures and for the pipeline's records, which are written before they are read.
template <class T>
  requires std::is_trivially_copyable_v<T>
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(size_t size)
      : elements_(static_cast<T*>(allocateLarge(size * sizeof(T))), Release{size}) {}

  // Grows with room to spare, and forgets the contents when it does.
  void ensureSize(size_t size) {
    if (size <= this->size()) return;
    *this = {};
    *this = LargeArray(size + size / 4);
  }

  size_t size() const { return elements_.get_deleter().size; }
  T* data() { return elements_.get(); }
  const T* data() const { return elements_.get(); }
  T& operator[](size_t index) { return data()[index]; }
  const T& operator[](size_t index) const { return data()[index]; }

 private:
  struct Release {
    void operator()(T* elements) const { releaseLarge(elements, size * sizeof(T)); }
    size_t size;
  };

  std::unique_ptr<T, Release> elements_;
};

}  // namespace rastrum
