#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// 16 rows of 16 bits.
struct BitMatrix {
  alignas(32) std::array<uint16_t, kLanes> rows;

  // Calls visit(row, column) for each bit that is set, row by row.
  template <class Visit>
  RASTRUM_INLINE void forEach(const Visit& visit) const {
    for (size_t first = 0; first < kLanes; first += 4) {
      uint64_t word;
      std::memcpy(&word, &rows[first], sizeof word);
      for (const size_t bit : EachBit(word)) visit(first + bit / 16, bit % 16);
    }
  }
};

RASTRUM_WIDE_END
}  // namespace rastrum
