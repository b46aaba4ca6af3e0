// IEEE 754 half floats: a sign, 5 bits of exponent and 10 of fraction.
// SSE4 has no instructions for them, so it spells out what the other targets' instructions do.
#pragma once

#include "raster/simd/math.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

#if HWY_TARGET == HWY_SSE4

// A float has 13 more bits of fraction, and its exponent is biased by 127 instead of 15.
constexpr int kHalfShift = 13;
constexpr int32_t kHalfRebias = (127 - 15) << 23;
constexpr int32_t kHalfInfinity = 0x7c00, kSmallestNormalHalf = 0x400;

// Exact. The upper 16 bits are ignored.
RASTRUM_INLINE Float halfToFloat(const Int& low16Bits) {
  constexpr int32_t kInfinityBits = 0x7f800000, kQuietNanBit = 0x400000;
  const Int magnitude = low16Bits & 0x7fff, sign = (low16Bits & 0x8000) << 16;
  const Int denormal = floatBitsToInt(toFloat(magnitude) * 0x1p-24F);
  const Int normal = (magnitude << kHalfShift) + kHalfRebias;
  return intBitsToFloat(sign | select(magnitude < kSmallestNormalHalf, denormal, normal) |
                        zeroUnless(magnitude > kHalfInfinity - 1, kInfinityBits) |
                        zeroUnless(magnitude > kHalfInfinity, kQuietNanBit));
}

// From 0 to 65535. Rounds to nearest even, overflows to infinity, and makes every NaN 0x7e00.
RASTRUM_INLINE Int floatToHalf(const Float& a) {
  const Float magnitude = min(abs(a), 0x1p16F);
  const Int bits = floatBitsToInt(magnitude), sign = (floatBitsToInt(a) >> 16) & 0x8000;
  const Int denormal = roundToInt(magnitude * 0x1p24F);
  // Just under half a step, and one more if the last bit that stays is odd.
  const Int rounding = (1 << (kHalfShift - 1)) - 1 + ((bits >> kHalfShift) & 1);
  const Int normal = (bits - kHalfRebias + rounding) >> kHalfShift;
  return select(isnan(a), 0x7e00, sign | select(magnitude < 0x1p-14F, denormal, normal));
}

#else

constexpr hn::Rebind<hwy::float16_t, hn::ScalableTag<float> > kHalfTag;
constexpr hn::Rebind<uint16_t, hn::ScalableTag<float> > kHalfBitsTag;

RASTRUM_INLINE Float halfToFloat(const Int& low16Bits) {
  const Int halves = low16Bits & 0xffff;
  RASTRUM_PARTWISE(
      Float, i, hn::PromoteTo(kFloatTag, hn::BitCast(kHalfTag, hn::DemoteTo(kHalfBitsTag, halves.part[i]))));
}

RASTRUM_INLINE Int floatToHalf(const Float& a) {
  const Float tidy = select(isnan(a), intBitsToFloat(0x7fc00000), a);
  RASTRUM_PARTWISE(Int, i,
                   hn::PromoteTo(kIntTag, hn::BitCast(kHalfBitsTag, hn::DemoteTo(kHalfTag, tidy.part[i]))));
}

#endif

// Each quad from its own four halves.
RASTRUM_INLINE Float loadQuadsOfHalves(const QuadSources& from) {
  const hn::Full64<uint16_t> four;
  QuadPart quads[kQuads];
#if HWY_TARGET == HWY_SSE4
  RASTRUM_UNROLL(quad, kQuads,
                 quads[quad] = hn::BitCast(
                     kQuadTag, hn::PromoteTo(hn::Full128<int32_t>(),
                                             hn::LoadU(four, static_cast<const uint16_t*>(from[quad])))));
  return halfToFloat(floatBitsToInt(joinQuads(quads[0], quads[1], quads[2], quads[3])));
#else
  RASTRUM_UNROLL(quad, kQuads,
                 quads[quad] = hn::PromoteTo(
                     kQuadTag, hn::BitCast(hn::Full64<hwy::float16_t>(),
                                           hn::LoadU(four, static_cast<const uint16_t*>(from[quad])))));
  return joinQuads(quads[0], quads[1], quads[2], quads[3]);
#endif
}

RASTRUM_WIDE_END
}  // namespace rastrum
