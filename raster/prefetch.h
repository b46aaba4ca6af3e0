#pragma once

#include <cstddef>

namespace rastrum {

// Starts to bring an object into the cache, without waiting for it.
template <class T>
void prefetch(const T& object) {
  for (size_t line = 0; line < sizeof(T); line += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&object) + line);
}

}  // namespace rastrum
