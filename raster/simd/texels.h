// Bilinear filtering in 16-bit words: the innermost loop of texturing.
//
// Neighbouring texels lie side by side, so each row of a 2x2 footprint is one plain load. That beats gather
// instructions, and leaves the channels of a pixel together, where one instruction weighs all four.
#pragma once

#include <array>
#include <cstdint>

#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Positions between texels have this many bits: the most that a signed byte can weigh.
constexpr int kTexelFractionBits = 7;
// The word that stands for 1.
constexpr int kTexelOne = 255 << kTexelFractionBits;

// RGBA words for 16 pixels. In each quad, `first` has pixels 0 and 1, and `second` has 2 and 3.
struct Texels {
  Int first, second;
};

// Where to read: the lower-left texel of each lane's footprint, and the texels in a row for each quad.
struct Footprints {
  Lanes<uint32_t> texel;
  std::array<int32_t, kQuads> pitch;

  RASTRUM_INLINE void setTexels(const Int& indices) {
    store(reinterpret_cast<int32_t*>(texel.data()), indices);
    // Plain loads read them back more cheaply than the instructions that the compiler would extract them
    // with.
    asm("" : "+m"(texel));
  }
};

constexpr hn::ScalableTag<int16_t> kSignedWordTag;

RASTRUM_INLINE Int subtractWords(const Int& a, const Int& b) {
  RASTRUM_PARTWISE(Int,
                   hn::BitCast(kIntTag, hn::BitCast(kWordTag, a.part[i]) - hn::BitCast(kWordTag, b.part[i])));
}

// a * b / 32768, rounded.
RASTRUM_INLINE Int scaleWords(const Int& a, const Int& b) {
  RASTRUM_PARTWISE(Int, hn::BitCast(kIntTag, hn::MulFixedPoint15(hn::BitCast(kSignedWordTag, a.part[i]),
                                                                 hn::BitCast(kSignedWordTag, b.part[i]))));
}

RASTRUM_INLINE Int mixWords(const Int& a, const Int& b, const Int& weight) {
  return subtractWords(a, scaleWords(subtractWords(a, b), weight));
}

// Copies the low word of each lane to the four channels of its pixel.
RASTRUM_INLINE Texels spreadOverChannels(const Int& weight) {
  return {shuffleBytes<0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5>(weight),
          shuffleBytes<8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13>(weight)};
}

// The same for a fraction of kTexelFractionBits, which goes into each word's high byte to become one of
// 32768.
RASTRUM_INLINE Texels spreadFraction(const Int& fraction) {
  constexpr uint8_t kNone = 0x80;
  return {
      shuffleBytes<kNone, 0, kNone, 0, kNone, 0, kNone, 0, kNone, 4, kNone, 4, kNone, 4, kNone, 4>(fraction),
      shuffleBytes<kNone, 8, kNone, 8, kNone, 8, kNone, 8, kNone, 12, kNone, 12, kNone, 12, kNone, 12>(
          fraction)};
}

// `weight` is the share of `b`, of 32768.
RASTRUM_INLINE Texels mix(const Texels& a, const Texels& b, const Int& weight) {
  const Texels weights = spreadOverChannels(weight);
  return {mixWords(a.first, b.first, weights.first), mixWords(a.second, b.second, weights.second)};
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

// Eight bytes from each of two places.
RASTRUM_INLINE QuadPart loadTwoPairs(const void* a, const void* b) {
#if HWY_ARCH_X86
  const __m128 low = _mm_castsi128_ps(_mm_loadl_epi64(static_cast<const __m128i*>(a)));
  return QuadPart{_mm_loadh_pi(low, static_cast<const __m64*>(b))};
#else
  const hn::Full64<float> half;
  return hn::Combine(kQuadTag, hn::LoadU(half, static_cast<const float*>(b)),
                     hn::LoadU(half, static_cast<const float*>(a)));
#endif
}

// One row of the footprints of two pixels in each quad, filtered across. The result is negated: a signed
// byte can hold a weight of -128, but not of 128.
template <int kFirstLane>
RASTRUM_INLINE Int negatedRow(const uint32_t* texels, const Footprints& at, int row, const Int& weights) {
  QuadPart pairs[kQuads];
  RASTRUM_UNROLL(
      kQuads, const uint32_t* start = texels + row * at.pitch[i];
      pairs[i] = loadTwoPairs(start + at.texel[4 * i + kFirstLane], start + at.texel[4 * i + kFirstLane + 1]))
  const Int values = shuffleBytes<0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15>(
      floatBitsToInt(joinQuads(pairs[0], pairs[1], pairs[2], pairs[3])));
  RASTRUM_PARTWISE(Int, weighBytePairs(values.part[i], weights.part[i]));
}

template <int kFirstLane>
RASTRUM_INLINE Int filterTwoPixels(const uint32_t* texels, const Footprints& at, const Int& across,
                                   const Int& up) {
  const Int lower = negatedRow<kFirstLane>(texels, at, 0, across),
            upper = negatedRow<kFirstLane>(texels, at, 1, across);
  return subtractWords(scaleWords(subtractWords(lower, upper), up), lower);
}

// From texels of four bytes. The fractions have kTexelFractionBits.
RASTRUM_INLINE Texels bilinear(const uint32_t* texels, const Footprints& at, const Int& fractionX,
                               const Int& fractionY) {
  // The bytes (fraction - 128, -fraction) as one word.
  const Texels across = spreadOverChannels(128 - multiplyWords(fractionX, 255));
  const Texels up = spreadFraction(fractionY);
  return {filterTwoPixels<0>(texels, at, across.first, up.first),
          filterTwoPixels<2>(texels, at, across.second, up.second)};
}

// The left and right texels in one row of the footprints of two pixels in each quad.
template <int kFirstLane>
RASTRUM_INLINE Int filterRow(const uint64_t* texels, const Footprints& at, int row, const Int& across) {
  QuadSources one, other;
  RASTRUM_UNROLL(kQuads, const uint64_t* start = texels + row * at.pitch[i];
                 one[i] = start + at.texel[4 * i + kFirstLane];
                 other[i] = start + at.texel[4 * i + kFirstLane + 1])
  const Float a = loadQuads(one), b = loadQuads(other);
  return mixWords(floatBitsToInt(interleave<uint64_t, false>(a, b)),
                  floatBitsToInt(interleave<uint64_t, true>(a, b)), across);
}

// From texels of four words.
RASTRUM_INLINE Texels bilinear(const uint64_t* texels, const Footprints& at, const Int& fractionX,
                               const Int& fractionY) {
  const Texels across = spreadFraction(fractionX);
  const Texels lower{filterRow<0>(texels, at, 0, across.first), filterRow<2>(texels, at, 0, across.second)};
  const Texels upper{filterRow<0>(texels, at, 1, across.first), filterRow<2>(texels, at, 1, across.second)};
  return mix(lower, upper, fractionY << (15 - kTexelFractionBits));
}

// Channels from 0 to 1, one pixel in each lane.
RASTRUM_INLINE Vec4 toColor(const Texels& texels) {
  const Float first = intBitsToFloat(texels.first), second = intBitsToFloat(texels.second);
  const Int redGreen = floatBitsToInt(everyOther<false>(first, second)),
            blueAlpha = floatBitsToInt(everyOther<true>(first, second));
  return Vec4(toFloat(redGreen & 0xffff), toFloat(redGreen >> 16), toFloat(blueAlpha & 0xffff),
              toFloat(blueAlpha >> 16)) *
         (1.0F / kTexelOne);
}

// The same for texels of four floats. Quad q of `pixel[p]` is the RGBA of that quad's pixel p.
struct FloatTexels {
  Float pixel[4];
};

RASTRUM_INLINE FloatTexels mix(const FloatTexels& a, const FloatTexels& b, const Int& weight) {
  const Float share = toFloat(weight) * 0x1p-15F;
  FloatTexels result;
  RASTRUM_UNROLL(4, result.pixel[i] = mix(a.pixel[i], b.pixel[i], quadLane<i>(share)))
  return result;
}

template <int kPixel>
RASTRUM_INLINE Float filterRow(const glm::vec4* texels, const Footprints& at, int row, const Float& across) {
  QuadSources left, right;
  RASTRUM_UNROLL(kQuads, const glm::vec4* first = texels + row * at.pitch[i] + at.texel[4 * i + kPixel];
                 left[i] = first; right[i] = first + 1)
  return mix(loadQuads(left), loadQuads(right), quadLane<kPixel>(across));
}

RASTRUM_INLINE FloatTexels bilinear(const glm::vec4* texels, const Footprints& at, const Int& fractionX,
                                    const Int& fractionY) {
  constexpr float kStep = 1.0F / (1 << kTexelFractionBits);
  const Float across = toFloat(fractionX) * kStep, up = toFloat(fractionY) * kStep;
  FloatTexels result;
  RASTRUM_UNROLL(4, result.pixel[i] = mix(filterRow<i>(texels, at, 0, across),
                                          filterRow<i>(texels, at, 1, across), quadLane<i>(up)))
  return result;
}

RASTRUM_INLINE Vec4 toColor(const FloatTexels& texels) {
  const FourWords channels =
      transposeQuads(texels.pixel[0], texels.pixel[1], texels.pixel[2], texels.pixel[3]);
  return {channels.word[0], channels.word[1], channels.word[2], channels.word[3]};
}

RASTRUM_WIDE_END
}  // namespace rastrum
