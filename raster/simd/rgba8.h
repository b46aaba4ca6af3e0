// Colours packed as four bytes in each lane of an Int, red lowest, and the arithmetic that blending needs.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr hn::ScalableTag<uint8_t> kByteTag;
constexpr hn::ScalableTag<uint16_t> kWordTag;
using WordPart = hn::Vec<hn::ScalableTag<uint16_t>>;

// Adding 2^23 to a small number leaves it, rounded, in the lowest bits of the float.
RASTRUM_INLINE Int unormInLowBits(const Float& value, float largest) {
  return floatBitsToInt(saturate(value) * largest + 0x1p23F);
}

RASTRUM_INLINE Int packRgba8(const Vec4& color) {
  return (unormInLowBits(color.x, 255) & 0xff) | unormInLowBits(color.y, 255) << 8 |
         unormInLowBits(color.z, 255) << 16 | unormInLowBits(color.w, 255) << 24;
}

// Rearranges the 16 bytes of each quad. A place with its top bit set gives zero.
template <uint8_t... kOrder>
RASTRUM_INLINE Int shuffleBytes(const Int& a) {
  alignas(64) static constexpr std::array<uint8_t, 64> kForAllQuads{kOrder..., kOrder..., kOrder...,
                                                                    kOrder...};
  const auto indices = hn::Load(kByteTag, kForAllQuads.data());
  RASTRUM_PARTWISE(Int,
                   hn::BitCast(kIntTag, hn::TableLookupBytesOr0(hn::BitCast(kByteTag, a.part[i]), indices)));
}

RASTRUM_INLINE Int alphaInAllBytes(const Int& color) {
  return shuffleBytes<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(color);
}

#define RASTRUM_ON_UNITS(name, tag, operation)                                                           \
  RASTRUM_INLINE Int name(const Int& a, const Int& b) {                                                  \
    RASTRUM_PARTWISE(                                                                                    \
        Int, hn::BitCast(kIntTag, operation(hn::BitCast(tag, a.part[i]), hn::BitCast(tag, b.part[i])))); \
  }

RASTRUM_ON_UNITS(minBytes, kByteTag, hn::Min)
RASTRUM_ON_UNITS(maxBytes, kByteTag, hn::Max)
RASTRUM_ON_UNITS(multiplyWords, kWordTag, hn::Mul)
RASTRUM_ON_UNITS(multiplyWordsHigh, kWordTag, hn::MulHigh)
RASTRUM_ON_UNITS(addWordsSaturating, kWordTag, hn::SaturatedAdd)
RASTRUM_ON_UNITS(subtractWordsSaturating, kWordTag, hn::SaturatedSub)
RASTRUM_ON_UNITS(minWords, kWordTag, hn::Min)

#undef RASTRUM_ON_UNITS

// Red and blue, or green and alpha, widened to the two 16-bit words of each lane.
RASTRUM_INLINE Int evenBytes(const Int& color) { return color & 0x00ff00ff; }
RASTRUM_INLINE Int oddBytes(const Int& color) {
  RASTRUM_PARTWISE(Int, hn::BitCast(kIntTag, hn::ShiftRight<8>(hn::BitCast(kWordTag, color.part[i]))));
}

// Each word over 255, rounded to nearest and at most 255 (Blinn, "Three Wrongs Make a Right").
RASTRUM_INLINE Int divideWordsBy255(const Int& words) {
  constexpr int32_t kBothWords = 0x10001;
  return multiplyWordsHigh(minWords(words, 255U * 255 * kBothWords) + 128 * kBothWords, 257 * kBothWords);
}

RASTRUM_WIDE_END
}  // namespace rastrum
