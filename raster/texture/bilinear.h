// Bilinear filtering in 16-bit words: the innermost loop of texturing.
//
// Neighbouring texels lie side by side, so each row of a 2x2 footprint is one plain load. That beats gather
// instructions, and leaves the channels of a pixel together, where one instruction weighs all four.
#pragma once

#include <array>
#include <cstdint>

#include "raster/shader/texels.h"
#include "raster/simd/narrow.h"
#include "raster/simd/rgba8.h"
#include "raster/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The texels of each Texture::FastLayout. In an interleaved one, each byte is followed by that of the texel
// in the next row. A whole 2x2 is then one load.
enum class Rgba8Texel : uint32_t {};
enum class InterleavedTexel : uint64_t {};
enum class Rgba15Texel : uint64_t {};
enum class SqrtTexel : uint32_t {};

constexpr int kTexelFractionMask = (1 << kTexelFractionBits) - 1;

// Where to read: the lower-left texel of each lane's 2x2, and its position between them.
struct Footprints {
  Lanes<uint32_t> texel, pitch;  // The pitch is the texels from one row to the next.
  Int fractionX, fractionY;

  // `x` and `y` have kTexelFractionBits.
  RASTRUM_INLINE void set(const Int& rowStart, const Int& rowPitch, const Int& x, const Int& y) {
    store(reinterpret_cast<int32_t*>(texel.data()), rowStart + (x >> kTexelFractionBits));
    store(reinterpret_cast<int32_t*>(pitch.data()), rowPitch);
    // Plain loads read them back more cheaply than the compiler would extract them.
    asm("" : "+m"(texel), "+m"(pitch));
    fractionX = x & kTexelFractionMask;
    fractionY = y & kTexelFractionMask;
  }
};

// Whether the lanes of each quad are known to read the same mip level, which saves work.
enum class Levels : bool { OfEachQuad, OfEachLane };

template <class Texel>
constexpr bool kHasTwoRows = !std::is_same_v<Texel, InterleavedTexel>;

// What Footprints::texel counts from: for the lower row, and for each lane's upper one.
template <class Texel, Levels kLevels = Levels::OfEachQuad>
class Rows {
 public:
  RASTRUM_INLINE Rows(const Texel* texels, const Footprints& at) : lower(texels), at_(at) {
    // The compiler would rather add the pitch to each of the 16 indices.
    if constexpr (kLevels == Levels::OfEachQuad && kHasTwoRows<Texel>) {
      RASTRUM_UNROLL(quad, kQuads, const Texel* start = texels + at.pitch[4 * quad]; asm("" : "+r"(start));
                     upper_[quad] = start);
    }
  }

  const Texel* lower;
  RASTRUM_INLINE const Texel* upper(int lane) const {
    return kLevels == Levels::OfEachQuad ? upper_[lane / 4] : lower + at_.pitch[lane];
  }

 private:
  const Footprints& at_;
  const Texel* upper_[kQuads];
};

// Two opposite pixels of each quad reach nearly all the cache lines that a packet needs.
template <class Texel>
RASTRUM_INLINE void prefetchTexels(const Texel* texels, const Footprints& at) {
  const Rows<Texel> rows(texels, at);
  RASTRUM_UNROLL(quad, kQuads, {
    const size_t one = at.texel[4 * quad], other = at.texel[4 * quad + 3];
    __builtin_prefetch(rows.lower + one);
    __builtin_prefetch(rows.lower + other);
    if constexpr (kHasTwoRows<Texel>) {
      __builtin_prefetch(rows.upper(4 * quad) + one);
      __builtin_prefetch(rows.upper(4 * quad) + other);
    }
  });
}

RASTRUM_INLINE Int subtractWords(const Int& a, const Int& b) {
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, hn::BitCast(kWordTag, a.part[i]) - hn::BitCast(kWordTag, b.part[i])));
}

RASTRUM_INLINE Int mixWords(const Int& a, const Int& b, const Int& weight) {
  return subtractWords(a, scaleWords(subtractWords(a, b), weight));
}

// Copies the low word of lanes kLane and kLane + 1 of each quad to the four channels of their pixels.
template <int kLane>
RASTRUM_INLINE Int spreadOverChannels(const Int& weight) {
  constexpr uint8_t kA = 4 * kLane, kB = kA + 4;
  return shuffleBytes<kA, kA + 1, kA, kA + 1, kA, kA + 1, kA, kA + 1, kB, kB + 1, kB, kB + 1, kB, kB + 1, kB,
                      kB + 1>(weight);
}

// The same for a fraction of kTexelFractionBits, which in a word's high byte becomes one of 32768.
template <int kLane>
RASTRUM_INLINE Int spreadFraction(const Int& fraction) {
  constexpr uint8_t kA = 4 * kLane, kB = kA + 4, kNone = 0x80;
  return shuffleBytes<kNone, kA, kNone, kA, kNone, kA, kNone, kA, kNone, kB, kNone, kB, kNone, kB, kNone, kB>(
      fraction);
}

// The same four words for each pixel.
RASTRUM_INLINE Int everyPixel(int red, int green, int blue, int alpha) {
  return repeatWords(red | green << 16, blue | alpha << 16, red | green << 16, blue | alpha << 16);
}

// `weight` is the share of `b`, of 32768.
RASTRUM_INLINE Texels mix(const Texels& a, const Texels& b, const Int& weight) {
  return {mixWords(a.first, b.first, spreadOverChannels<0>(weight)),
          mixWords(a.second, b.second, spreadOverChannels<2>(weight))};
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

// Each quad holds a row of two footprints, for texels of 32 bits: left, right, left, right.
struct TwoFootprints {
  Int lower, upper;
};

template <int kLane, class Texel, Levels kLevels>
RASTRUM_INLINE TwoFootprints loadTwoFootprints(const Rows<Texel, kLevels>& rows, const Footprints& at) {
  QuadPart lower[kQuads], upper[kQuads];
  RASTRUM_UNROLL(quad, kQuads, {
    const size_t one = at.texel[4 * quad + kLane], other = at.texel[4 * quad + kLane + 1];
    lower[quad] = loadTwoPairs(rows.lower + one, rows.lower + other);
    upper[quad] = loadTwoPairs(rows.upper(4 * quad + kLane) + one, rows.upper(4 * quad + kLane + 1) + other);
  });
  return {floatBitsToInt(joinQuads(lower[0], lower[1], lower[2], lower[3])),
          floatBitsToInt(joinQuads(upper[0], upper[1], upper[2], upper[3]))};
}

// One such row of bytes, filtered across. The result is negated: a signed byte can hold a weight of -128, but
// not of 128.
RASTRUM_INLINE Int negatedRow(const Int& row, const Int& weights) {
  return weighBytePairs(shuffleBytes<0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15>(row), weights);
}

// Lanes kLane and kLane + 1 of each quad, from texels of four bytes.
template <int kLane>
RASTRUM_INLINE Int filterTwoFootprints(const TwoFootprints& texels, const Int& fractionX,
                                       const Int& fractionY) {
  // The bytes (fraction - 128, -fraction) as one word.
  const Int across = spreadOverChannels<kLane>(128 - multiplyWords(fractionX, 255));
  const Int lower = negatedRow(texels.lower, across), upper = negatedRow(texels.upper, across);
  return subtractWords(scaleWords(subtractWords(lower, upper), spreadFraction<kLane>(fractionY)), lower);
}

template <int kLane, Levels kLevels>
RASTRUM_INLINE Int filterTwoPixels(const Rows<Rgba8Texel, kLevels>& rows, const Footprints& at) {
  return filterTwoFootprints<kLane>(loadTwoFootprints<kLane>(rows, at), at.fractionX, at.fractionY);
}

// The left or the right texels of such a row of square roots, as words of linear light.
template <int kSide>
RASTRUM_INLINE Int squared(const Int& row) {
  // Each channel takes the bytes that hold its bits, drops the others' bits, and scales 1 to 32 kSqrtOne.
  constexpr uint8_t kA = 4 * kSide, kB = kA + 8, kNone = 0x80;
  const Int bytes = shuffleBytes<kA, kA + 1, kA + 1, kA + 2, kA + 2, kA + 3, kA + 3, kNone, kB, kB + 1,
                                 kB + 1, kB + 2, kB + 2, kB + 3, kB + 3, kNone>(row);
  const Int roots = multiplyWords(bytes & everyPixel(0x3ff, 0x3ff << 2, 0x3ff << 4, 1 << 6),
                                  everyPixel(32, 8, 2, kSqrtOne / 2));
  return scaleWords(roots, roots);
}

// The same from texels of square roots.
template <int kLane, Levels kLevels>
RASTRUM_INLINE Int filterTwoPixels(const Rows<SqrtTexel, kLevels>& rows, const Footprints& at) {
  const TwoFootprints texels = loadTwoFootprints<kLane>(rows, at);
  const Int across = spreadFraction<kLane>(at.fractionX);
  return mixWords(mixWords(squared<0>(texels.lower), squared<1>(texels.lower), across),
                  mixWords(squared<0>(texels.upper), squared<1>(texels.upper), across),
                  spreadFraction<kLane>(at.fractionY));
}

// The same from interleaved rows, which are filtered upwards first.
template <int kLane, Levels kLevels>
RASTRUM_INLINE Int filterTwoPixels(const Rows<InterleavedTexel, kLevels>& rows, const Footprints& at) {
  QuadSources one, other;
  RASTRUM_UNROLL(quad, kQuads, one[quad] = rows.lower + at.texel[4 * quad + kLane];
                 other[quad] = rows.lower + at.texel[4 * quad + kLane + 1]);
  const Float a = loadQuads(one), b = loadQuads(other);
  const Int up = spreadOverChannels<kLane>(128 - multiplyWords(at.fractionY, 255));
  const Int left = weighBytePairs(floatBitsToInt(interleave<uint64_t, false>(a, b)), up),
            right = weighBytePairs(floatBitsToInt(interleave<uint64_t, true>(a, b)), up);
  return subtractWords(scaleWords(subtractWords(left, right), spreadFraction<kLane>(at.fractionX)), left);
}

RASTRUM_INLINE Int filterAcross(const QuadSources& one, const QuadSources& other, const Int& weights) {
  const Float a = loadQuads(one), b = loadQuads(other);
  return mixWords(floatBitsToInt(interleave<uint64_t, false>(a, b)),
                  floatBitsToInt(interleave<uint64_t, true>(a, b)), weights);
}

// The same from texels of four words.
template <int kLane, Levels kLevels>
RASTRUM_INLINE Int filterTwoPixels(const Rows<Rgba15Texel, kLevels>& rows, const Footprints& at) {
  QuadSources lower[2], upper[2];
  RASTRUM_UNROLL(pixel, 2, {
    RASTRUM_UNROLL(quad, kQuads, const size_t index = at.texel[4 * quad + kLane + pixel];
                   lower[pixel][quad] = rows.lower + index;
                   upper[pixel][quad] = rows.upper(4 * quad + kLane + pixel) + index);
  });
  const Int across = spreadFraction<kLane>(at.fractionX);
  return mixWords(filterAcross(lower[0], lower[1], across), filterAcross(upper[0], upper[1], across),
                  spreadFraction<kLane>(at.fractionY));
}

template <Levels kLevels = Levels::OfEachQuad, class Texel>
RASTRUM_INLINE Texels bilinear(const Texel* texels, const Footprints& at) {
  const Rows<Texel, kLevels> rows(texels, at);
  return {filterTwoPixels<0>(rows, at), filterTwoPixels<2>(rows, at)};
}

// Only each footprint's first texel.
RASTRUM_INLINE Texels nearest(const Rgba8Texel* texels, const Footprints& at) {
  QuadPart pairs[2][kQuads];
  RASTRUM_UNROLL(
      quad, kQuads,
      RASTRUM_UNROLL(half, 2,
                     pairs[half][quad] = loadTwoPairs(texels + at.texel[4 * quad + 2 * half],
                                                      texels + at.texel[4 * quad + 2 * half + 1])));
  const auto widen = [](const QuadPart(&from)[kQuads]) RASTRUM_INLINE_LAMBDA {
    constexpr uint8_t kNone = 0x80;
    return shuffleBytes<0, kNone, 1, kNone, 2, kNone, 3, kNone, 8, kNone, 9, kNone, 10, kNone, 11, kNone>(
               floatBitsToInt(joinQuads(from[0], from[1], from[2], from[3])))
           << kTexelFractionBits;
  };
  return {widen(pairs[0]), widen(pairs[1])};
}

RASTRUM_WIDE_END
}  // namespace rastrum
