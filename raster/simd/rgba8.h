// Colours packed as four bytes in each lane of an Int, red lowest, and the arithmetic that blending needs.
#pragma once

#include "raster/simd/quads.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr hn::ScalableTag<uint8_t> kByteTag;
constexpr hn::ScalableTag<uint16_t> kWordTag;
constexpr hn::ScalableTag<int16_t> kSignedWordTag;
using WordPart = hn::Vec<hn::ScalableTag<uint16_t>>;

// Rearranges the 16 bytes of each quad. A place with its top bit set gives zero.
template <uint8_t... kOrder>
RASTRUM_INLINE Int shuffleBytes(const Int& a) {
  alignas(64) static constexpr std::array<uint8_t, 64> kForAllQuads{kOrder..., kOrder..., kOrder...,
                                                                    kOrder...};
  const auto indices = hn::Load(kByteTag, kForAllQuads.data());
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, hn::TableLookupBytesOr0(hn::BitCast(kByteTag, a.part[i]), indices)));
}

// The same, by an order that is known only at run time.
RASTRUM_INLINE Int shuffleBytes(const Int& a, const Int& order) {
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, hn::TableLookupBytesOr0(hn::BitCast(kByteTag, a.part[i]),
                                                                hn::BitCast(kByteTag, order.part[i]))));
}

// Within each quad: the four values of a, then of b, c and d, each held to a byte.
RASTRUM_INLINE IntPart narrowToBytes(IntPart a, IntPart b, IntPart c, IntPart d) {
#if HWY_TARGET == HWY_AVX3
  return IntPart{_mm512_packus_epi16(_mm512_packs_epi32(a.raw, b.raw), _mm512_packs_epi32(c.raw, d.raw))};
#elif HWY_TARGET == HWY_AVX2
  return IntPart{_mm256_packus_epi16(_mm256_packs_epi32(a.raw, b.raw), _mm256_packs_epi32(c.raw, d.raw))};
#elif HWY_TARGET == HWY_SSE4
  return IntPart{_mm_packus_epi16(_mm_packs_epi32(a.raw, b.raw), _mm_packs_epi32(c.raw, d.raw))};
#else
  const hn::Full64<uint8_t> two;
  const hn::Full32<uint8_t> one;
  return hn::BitCast(kIntTag,
                     hn::Combine(kByteTag, hn::Combine(two, hn::DemoteTo(one, d), hn::DemoteTo(one, c)),
                                 hn::Combine(two, hn::DemoteTo(one, b), hn::DemoteTo(one, a))));
#endif
}

// Clamps each channel to 0..1 and rounds it. NaN gives 0.
RASTRUM_INLINE Int packRgba8(const Vec4& color) {
  Int channel[4], packed;
  RASTRUM_UNROLL(i, 4, channel[i] = roundToInt(min(1, component<i>(color)) * 255));
  RASTRUM_UNROLL(i, kParts,
                 packed.part[i] = narrowToBytes(channel[0].part[i], channel[1].part[i], channel[2].part[i],
                                                channel[3].part[i]));
  return shuffleBytes<0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15>(packed);
}

RASTRUM_INLINE Int alphaInAllBytes(const Int& color) {
  return shuffleBytes<3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15>(color);
}

#define RASTRUM_ON_UNITS(name, tag, operation)                                                              \
  RASTRUM_INLINE Int name(const Int& a, const Int& b) {                                                     \
    RASTRUM_PARTWISE(                                                                                       \
        Int, i, hn::BitCast(kIntTag, operation(hn::BitCast(tag, a.part[i]), hn::BitCast(tag, b.part[i])))); \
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
  RASTRUM_PARTWISE(Int, i, hn::BitCast(kIntTag, hn::ShiftRight<8>(hn::BitCast(kWordTag, color.part[i]))));
}

// For each word: its two unsigned bytes in `values` times its two signed bytes in `weights`, summed.
RASTRUM_INLINE IntPart weighBytePairs(IntPart values, IntPart weights) {
#if HWY_TARGET == HWY_AVX3
  return IntPart{_mm512_maddubs_epi16(values.raw, weights.raw)};
#elif HWY_TARGET == HWY_AVX2
  return IntPart{_mm256_maddubs_epi16(values.raw, weights.raw)};
#elif HWY_TARGET == HWY_SSE4
  return IntPart{_mm_maddubs_epi16(values.raw, weights.raw)};
#else
  const auto v = hn::BitCast(kWordTag, values);
  const auto w = hn::BitCast(kSignedWordTag, weights);
  const auto even =
      hn::BitCast(kSignedWordTag, v & hn::Set(kWordTag, 0xff)) * hn::ShiftRight<8>(hn::ShiftLeft<8>(w));
  const auto odd = hn::BitCast(kSignedWordTag, hn::ShiftRight<8>(v)) * hn::ShiftRight<8>(w);
  return hn::BitCast(kIntTag, even + odd);
#endif
}

RASTRUM_INLINE Int weighBytePairs(const Int& values, const Int& weights) {
  RASTRUM_PARTWISE(Int, i, weighBytePairs(values.part[i], weights.part[i]));
}

// Within each quad: the first eight bytes of a and b in turn, or with kUpper the last eight.
template <bool kUpper>
RASTRUM_INLINE Int interleaveBytes(const Int& a, const Int& b) {
  return floatBitsToInt(interleave<uint8_t, kUpper>(intBitsToFloat(a), intBitsToFloat(b)));
}

// Within each quad: the eight words of a, then of b, each held to a byte.
RASTRUM_INLINE Int narrowWords(const Int& a, const Int& b) {
#if HWY_TARGET == HWY_AVX3
  RASTRUM_PARTWISE(Int, i, IntPart{_mm512_packus_epi16(a.part[i].raw, b.part[i].raw)});
#elif HWY_TARGET == HWY_AVX2
  RASTRUM_PARTWISE(Int, i, IntPart{_mm256_packus_epi16(a.part[i].raw, b.part[i].raw)});
#else
  const hn::Full64<uint8_t> half;
  RASTRUM_PARTWISE(
      Int, i,
      hn::BitCast(kIntTag, hn::Combine(kByteTag, hn::DemoteTo(half, hn::BitCast(kSignedWordTag, b.part[i])),
                                       hn::DemoteTo(half, hn::BitCast(kSignedWordTag, a.part[i])))));
#endif
}

// Each word over 255, rounded to nearest and at most 255 (Blinn, "Three Wrongs Make a Right").
RASTRUM_INLINE Int divideWordsBy255(const Int& words) {
  constexpr int32_t kBothWords = 0x10001;
  return multiplyWordsHigh(minWords(words, 255U * 255 * kBothWords) + 128 * kBothWords, 257 * kBothWords);
}

RASTRUM_WIDE_END
}  // namespace rastrum
