// A patch is 8x4 words of an image, held in registers, where each lane can look up its own. That takes one
// instruction with AVX-512. Other targets do as well by loading each lane's word, and have no patches.
#pragma once

#include "raster/simd/rgba8.h"

#if HWY_TARGET == HWY_AVX3

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A place in an image is two 16-bit words: the column, and above it the row.
class Patch {
 public:
  static constexpr int kColumns = 8, kRows = 4;

  RASTRUM_INLINE Patch(const void* corner, size_t rowBytes) {
    const auto row = [&](size_t index) RASTRUM_INLINE_LAMBDA {
      return hn::LoadU(hn::Full256<uint8_t>(), static_cast<const uint8_t*>(corner) + index * rowBytes);
    };
    RASTRUM_UNROLL(
        half, 2,
        halves_[half] = hn::BitCast(kIntTag, hn::Combine(kByteTag, row(2 * half + 1), row(2 * half))));
  }

  // Where a patch would best start for the places of a 4x4 block: at the least column and row of the block's
  // corners, but not past `last`.
  static RASTRUM_INLINE Int cornerFor(const Int& places, const Int& last) {
    const auto least = [](IntPart a, IntPart b)
                           RASTRUM_INLINE_LAMBDA { return IntPart{_mm512_min_epu16(a.raw, b.raw)}; };
    const IntPart corners{_mm512_permutexvar_epi32(_mm512_set4_epi32(15, 10, 5, 0), places.part[0].raw)};
    const IntPart pairs = least(corners, hn::Shuffle2301(corners));
    RASTRUM_PARTWISE(Int, i, least(least(pairs, last.part[i]), hn::Shuffle1032(least(pairs, last.part[i]))));
  }

  // These two take places that count from the corner.
  static RASTRUM_INLINE bool holds(const Int& places) {
    return _mm512_test_epi32_mask(places.part[0].raw,
                                  _mm512_set1_epi32(~((kRows - 1) << 16 | (kColumns - 1)))) == 0;
  }
  static RASTRUM_INLINE Int indexOf(const Int& places) { return places | places >> (16 - 3); }

  RASTRUM_INLINE Int operator[](const Int& index) const {
    RASTRUM_PARTWISE(Int, i,
                     IntPart{_mm512_permutex2var_epi32(halves_[0].raw, index.part[i].raw, halves_[1].raw)});
  }

 private:
  mutable IntPart halves_[2];
};

RASTRUM_WIDE_END
}  // namespace rastrum

#define RASTRUM_HAS_PATCHES
#endif
