#pragma once

#include <cstddef>

namespace rastrum {

// Starts to bring memory into the cache, without waiting for it.
inline void prefetch(const void* start, size_t bytes) {
  for (size_t line = 0; line < bytes; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
}

template <class T>
void prefetch(const T& object) {
  prefetch(&object, sizeof object);
}

}  // namespace rastrum
