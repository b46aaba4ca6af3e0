// IEEE 754 half floats: a sign, 5 bits of exponent and 10 of fraction.
// SSE4 has no instructions for them, so formulas.h spells out what the other targets' instructions do.
#pragma once

#include "raster/simd/math.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

#if HWY_TARGET == HWY_SSE4

// Exact. The upper 16 bits are ignored.
RASTRUM_INLINE Float halfToFloat(const Int& low16Bits) { return floatOfHalfBits(low16Bits); }

// From 0 to 65535. Rounds to nearest even, overflows to infinity, and makes every NaN 0x7e00.
RASTRUM_INLINE Int floatToHalf(const Float& a) { return halfBitsOfFloat(a); }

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
