#pragma once

#include <cstddef>

namespace rastrum {

constexpr size_t kCacheLine = 64;

// Starts to bring memory into the cache, without waiting for it.
inline void prefetch(const void* start, size_t bytes) {
  for (size_t line = 0; line < bytes; line += kCacheLine)
    __builtin_prefetch(static_cast<const char*>(start) + line);
}

// The same for memory that is about to be written, which other cores must first give up.
inline void prefetchToWrite(const void* start, size_t bytes) {
  for (size_t line = 0; line < bytes; line += kCacheLine) {
#if defined(__x86_64__)
    // Compilers use this instruction only for CPUs that announce it, though all others ignore it.
    asm("prefetchw (%0)" : : "r"(static_cast<const char*>(start) + line));
#else
    __builtin_prefetch(static_cast<const char*>(start) + line, 1);
#endif
  }
}

template <class T>
void prefetch(const T& object) {
  prefetch(&object, sizeof object);
}

}  // namespace rastrum
