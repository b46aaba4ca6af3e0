#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace rastrum {

static_assert(std::endian::native == std::endian::little, "the readers take stored numbers as they are");

// A little-endian value at any alignment.
template <class T>
T loadUnaligned(const uint8_t* address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

}  // namespace rastrum
