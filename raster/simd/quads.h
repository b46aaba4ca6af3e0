// Moving data within and between quads. A quad is 128 bits, the unit that every CPU loads and shuffles
// cheaply, so records of four words turn into lanes, and back, without gather instructions.
#pragma once

#include <array>
#include <bit>

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr int kPartQuads = kPartLanes / 4;
constexpr hn::Full128<float> kQuadTag;
using QuadPart = hn::Vec128<float>;

using QuadSources = std::array<const void*, kQuads>;
using QuadDestinations = std::array<void*, kQuads>;

RASTRUM_INLINE QuadPart loadQuadPart(const void* from) {
  return hn::BitCast(kQuadTag, hn::LoadU(hn::Full128<uint8_t>(), static_cast<const uint8_t*>(from)));
}

RASTRUM_INLINE void storeQuadPart(void* to, QuadPart quad) {
  const hn::Full128<uint8_t> bytes;
  hn::StoreU(hn::BitCast(bytes, quad), bytes, static_cast<uint8_t*>(to));
}

RASTRUM_INLINE Float joinQuads(QuadPart a, QuadPart b, QuadPart c, QuadPart d) {
  Float result;
#if HWY_TARGET == HWY_AVX3
  const hn::Full256<float> half;
  result.part[0] = hn::Combine(kFloatTag, hn::Combine(half, d, c), hn::Combine(half, b, a));
#elif HWY_TARGET == HWY_AVX2
  // Highway's Combine clears the upper half first, which GCC keeps as an instruction.
  result.part[0] = FloatPart{_mm256_set_m128(b.raw, a.raw)};
  result.part[1] = FloatPart{_mm256_set_m128(d.raw, c.raw)};
#else
  result.part[0] = a, result.part[1] = b, result.part[2] = c, result.part[3] = d;
#endif
  return result;
}

template <int kQuad>
RASTRUM_INLINE QuadPart quadPart(const Float& a) {
#if HWY_TARGET == HWY_AVX3
  return QuadPart{_mm512_extractf32x4_ps(a.part[0].raw, kQuad)};
#elif HWY_TARGET == HWY_AVX2
  if constexpr (kQuad % 2 == 0) return hn::LowerHalf(kQuadTag, a.part[kQuad / 2]);
  return hn::UpperHalf(kQuadTag, a.part[kQuad / 2]);
#else
  return a.part[kQuad];
#endif
}

// Each quad from its own 16 bytes.
RASTRUM_INLINE Float loadQuads(const QuadSources& from) {
  return joinQuads(loadQuadPart(from[0]), loadQuadPart(from[1]), loadQuadPart(from[2]),
                   loadQuadPart(from[3]));
}

// Each quad from one float, at address(quad).
template <class Address>
RASTRUM_INLINE Float spreadOverQuads(const Address& address) {
  return joinQuads(hn::Set(kQuadTag, *address(0)), hn::Set(kQuadTag, *address(1)),
                   hn::Set(kQuadTag, *address(2)), hn::Set(kQuadTag, *address(3)));
}

// The same 16 bytes in every quad.
RASTRUM_INLINE Float repeatQuad(const void* from) {
  const FloatPart repeated = hn::LoadDup128(kFloatTag, static_cast<const float*>(from));
  RASTRUM_PARTWISE(Float, i, repeated);
}

RASTRUM_INLINE Int repeatWords(int32_t a, int32_t b, int32_t c, int32_t d) {
  const hn::ScalableTag<uint64_t> pairs;
  const auto pair = [](uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; };
  const IntPart repeated =
      hn::BitCast(kIntTag, hn::OddEven(hn::Set(pairs, pair(c, d)), hn::Set(pairs, pair(a, b))));
  RASTRUM_PARTWISE(Int, i, repeated);
}

// If two quads share a destination, the earlier one stays.
RASTRUM_INLINE void storeQuads(const QuadDestinations& to, const Float& a) {
  RASTRUM_UNROLL(quad, kQuads, storeQuadPart(to[kQuads - 1 - quad], quadPart<kQuads - 1 - quad>(a)));
}

// Stores the chosen lanes, one quad after another, so two quads may share a destination.
RASTRUM_INLINE void storeQuads(const QuadDestinations& to, const Int& a, const Mask& chosen) {
  const Float values = intBitsToFloat(a);
  Float mask;
  RASTRUM_UNROLL(i, kParts, mask.part[i] = hn::VecFromMask(kFloatTag, chosen.part[i]));
  RASTRUM_UNROLL(quad, kQuads,
                 storeQuadPart(to[quad], hn::IfVecThenElse(quadPart<quad>(mask), quadPart<quad>(values),
                                                           loadQuadPart(to[quad]))));
}

// Writes the quads that are not `dropped` side by side, and returns how many they are. It needs room for all.
RASTRUM_INLINE size_t compressQuads(void* to, const Float& a, const Mask& dropped) {
  const LaneBits kept = bits(dropped) ^ firstLanes(kLanes);
#if HWY_TARGET == HWY_AVX3
  _mm512_storeu_ps(to, _mm512_mask_compress_ps(a.part[0].raw, __mmask16(kept), a.part[0].raw));
#else
  // Every quad is written, and a dropped one overwritten: cheaper than a branch that cannot be predicted.
  RASTRUM_UNROLL(
      quad, kQuads,
      storeQuadPart(static_cast<float*>(to) + std::popcount(kept & firstLanes(4 * quad)), quadPart<quad>(a)));
#endif
  return size_t(std::popcount(kept)) / 4;
}

// Spreads one lane of each quad over that quad.
template <int kLane>
RASTRUM_INLINE Float quadLane(const Float& a) {
  RASTRUM_PARTWISE(Float, i, hn::Broadcast<kLane>(a.part[i]));
}

template <int kLane>
RASTRUM_INLINE Int quadLane(const Int& a) {
  RASTRUM_PARTWISE(Int, i, hn::Broadcast<kLane>(a.part[i]));
}

// The largest value of each quad, in all its lanes.
RASTRUM_INLINE Int quadMax(const Int& a) {
  RASTRUM_PARTWISE(Int, i,
                   hn::Max(hn::Max(a.part[i], hn::Shuffle2301(a.part[i])),
                           hn::Shuffle1032(hn::Max(a.part[i], hn::Shuffle2301(a.part[i])))));
}

RASTRUM_INLINE Int quadOr(const Int& a) {
  Int pairs;
  RASTRUM_UNROLL(i, kParts, pairs.part[i] = hn::Or(a.part[i], hn::Shuffle2301(a.part[i])));
  RASTRUM_PARTWISE(Int, i, hn::Or(pairs.part[i], hn::Shuffle1032(pairs.part[i])));
}

RASTRUM_INLINE uint32_t orOfLanes(const Int& a) {
  const Float all = intBitsToFloat(a);
  auto merged = hn::BitCast(hn::Full128<uint32_t>(), hn::Or(hn::Or(quadPart<0>(all), quadPart<1>(all)),
                                                            hn::Or(quadPart<2>(all), quadPart<3>(all))));
  merged = hn::Or(merged, hn::Shuffle1032(merged));
  return hn::GetLane(hn::Or(merged, hn::Shuffle2301(merged)));
}

// The change from one pixel to the next, rightwards and upwards. A quad has one of each (GLSL's "coarse").
RASTRUM_INLINE Float dFdx(const Float& a) { return quadLane<1>(a) - quadLane<0>(a); }
RASTRUM_INLINE Float dFdy(const Float& a) { return quadLane<2>(a) - quadLane<0>(a); }
RASTRUM_INLINE Float fwidth(const Float& a) { return abs(dFdx(a)) + abs(dFdy(a)); }

// Within each quad: a0 b0 a1 b1, or with kUpper a2 b2 a3 b3. With Unit = uint64_t, pairs move together.
template <class Unit, bool kUpper>
RASTRUM_INLINE Float interleave(const Float& a, const Float& b) {
  const hn::ScalableTag<Unit> tag;
  if constexpr (kUpper) {
    RASTRUM_PARTWISE(Float, i,
                     hn::BitCast(kFloatTag, hn::InterleaveUpper(tag, hn::BitCast(tag, a.part[i]),
                                                                hn::BitCast(tag, b.part[i]))));
  } else {
    RASTRUM_PARTWISE(Float, i,
                     hn::BitCast(kFloatTag, hn::InterleaveLower(tag, hn::BitCast(tag, a.part[i]),
                                                                hn::BitCast(tag, b.part[i]))));
  }
}

// Within each quad: a0 a2 b0 b2, or with kOdd a1 a3 b1 b3.
template <bool kOdd>
RASTRUM_INLINE Float everyOther(const Float& a, const Float& b) {
#if HWY_TARGET == HWY_AVX3
  RASTRUM_PARTWISE(Float, i, FloatPart{_mm512_shuffle_ps(a.part[i].raw, b.part[i].raw, kOdd ? 0xdd : 0x88)});
#elif HWY_TARGET == HWY_AVX2
  RASTRUM_PARTWISE(Float, i, FloatPart{_mm256_shuffle_ps(a.part[i].raw, b.part[i].raw, kOdd ? 0xdd : 0x88)});
#else
  RASTRUM_PARTWISE(Float, i,
                   kOdd ? hn::ConcatOdd(kFloatTag, b.part[i], a.part[i])
                        : hn::ConcatEven(kFloatTag, b.part[i], a.part[i]));
#endif
}

struct FourWords {
  Float word[4];
};

// Transposes the 4x4 matrix that each quad has across the four values.
RASTRUM_INLINE FourWords transposeQuads(const Float& a, const Float& b, const Float& c, const Float& d) {
  const Float ab01 = interleave<uint32_t, false>(a, b), cd01 = interleave<uint32_t, false>(c, d);
  const Float ab23 = interleave<uint32_t, true>(a, b), cd23 = interleave<uint32_t, true>(c, d);
  return {{interleave<uint64_t, false>(ab01, cd01), interleave<uint64_t, true>(ab01, cd01),
           interleave<uint64_t, false>(ab23, cd23), interleave<uint64_t, true>(ab23, cd23)}};
}

// Reads a record of four words for each lane, from address(lane).
template <class Address>
RASTRUM_INLINE FourWords loadRecords(const Address& address) {
  Float row[4];
  RASTRUM_UNROLL(i, 4, row[i] = loadQuads({address(i), address(4 + i), address(8 + i), address(12 + i)}));
  return transposeQuads(row[0], row[1], row[2], row[3]);
}

template <class Address>
RASTRUM_INLINE void storeRecords(const Address& address, const Float& a, const Float& b, const Float& c,
                                 const Float& d) {
  const FourWords rows = transposeQuads(a, b, c, d);
  RASTRUM_UNROLL(i, 4,
                 storeQuads({address(i), address(4 + i), address(8 + i), address(12 + i)}, rows.word[i]));
}

// Turns a 4x4 block from four quads into four rows, or back.
RASTRUM_INLINE Float swapQuadsAndRows(const Float& block) {
  const hn::Full128<uint64_t> pairs;
  hn::Vec128<uint64_t> quad[kQuads];
  RASTRUM_UNROLL(i, kQuads, quad[i] = hn::BitCast(pairs, quadPart<i>(block)));
  return joinQuads(hn::BitCast(kQuadTag, hn::InterleaveLower(pairs, quad[0], quad[1])),
                   hn::BitCast(kQuadTag, hn::InterleaveUpper(pairs, quad[0], quad[1])),
                   hn::BitCast(kQuadTag, hn::InterleaveLower(pairs, quad[2], quad[3])),
                   hn::BitCast(kQuadTag, hn::InterleaveUpper(pairs, quad[2], quad[3])));
}

RASTRUM_WIDE_END
}  // namespace rastrum
