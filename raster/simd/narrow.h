// Numbers of fewer than 32 bits: from memory to lanes and back, and their rounding.
#pragma once

#include "raster/simd/half.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// From sixteen unsigned bytes or words, at any alignment.
template <class Unit>
RASTRUM_INLINE Int loadNarrow(const void* from) {
  const hn::Rebind<Unit, hn::ScalableTag<int32_t>> tag;
  const hn::Repartition<uint8_t, decltype(tag)> bytes;
  const auto* const first = static_cast<const uint8_t*>(from);
  RASTRUM_PARTWISE(
      Int, i,
      hn::PromoteTo(kIntTag, hn::BitCast(tag, hn::LoadU(bytes, first + i * kPartLanes * sizeof(Unit)))));
}

// For values that fit.
template <class Unit>
RASTRUM_INLINE void storeNarrow(void* to, const Int& a) {
  const hn::Rebind<Unit, hn::ScalableTag<int32_t>> tag;
  const hn::Repartition<uint8_t, decltype(tag)> bytes;
  auto* const first = static_cast<uint8_t*>(to);
  RASTRUM_UNROLL(i, kParts,
                 hn::StoreU(hn::BitCast(bytes, hn::DemoteTo(tag, a.part[i])), bytes,
                            first + i * kPartLanes * sizeof(Unit)));
}

// For each signed word: a * b / 32768, rounded.
RASTRUM_INLINE Int scaleWords(const Int& a, const Int& b) {
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, hn::MulFixedPoint15(hn::BitCast(kSignedWordTag, a.part[i]),
                                                            hn::BitCast(kSignedWordTag, b.part[i]))));
}

// As floatToHalf(), but rounded towards zero.
RASTRUM_INLINE Int truncateToHalf(const Float& a) {
#if HWY_TARGET == HWY_AVX3
  const Float tidy = select(isnan(a), intBitsToFloat(0x7fc00000), a);
  RASTRUM_PARTWISE(Int, i,
                   IntPart{_mm512_cvtepu16_epi32(_mm512_cvtps_ph(tidy.part[i].raw, _MM_FROUND_TO_ZERO))});
#elif HWY_TARGET == HWY_AVX2
  const Float tidy = select(isnan(a), intBitsToFloat(0x7fc00000), a);
  RASTRUM_PARTWISE(Int, i,
                   IntPart{_mm256_cvtepu16_epi32(_mm256_cvtps_ph(tidy.part[i].raw, _MM_FROUND_TO_ZERO))});
#else
  const Int nearest = floatToHalf(a);
  return nearest - zeroUnless(abs(halfToFloat(nearest)) > abs(a), 1);
#endif
}

RASTRUM_WIDE_END
}  // namespace rastrum
