// a*b + c*d without rounding, for the sub-pixel coordinates that decide coverage.
// For small triangles a float or a 32-bit integer holds it. The others go through doubles, which hold every
// integer up to 2^53.
#pragma once

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <bool kUpper, class Part>
RASTRUM_INLINE auto halfToDoubles(Part a) {
  const hn::Half<hn::DFromV<Part>> half;
  return hn::PromoteTo(hn::ScalableTag<double>(), kUpper ? hn::UpperHalf(half, a) : hn::LowerHalf(half, a));
}

template <bool kUpper, class Part>
RASTRUM_INLINE auto halfDotProduct(Part a, Part b, Part c, Part d) {
  return halfToDoubles<kUpper>(a) * halfToDoubles<kUpper>(b) +
         halfToDoubles<kUpper>(c) * halfToDoubles<kUpper>(d);
}

// a*b + c*d for whole numbers, rounded once. Its sign, and whether it is zero, are exact.
RASTRUM_INLINE Float exactDot(const Float& a, const Float& b, const Float& c, const Float& d) {
  if (all(max(abs(a * b), abs(c * d)) < 0x1p24F)) [[likely]]
    return a * b + c * d;
  const hn::Half<hn::ScalableTag<float>> half;
  RASTRUM_PARTWISE(
      Float, i,
      hn::Combine(kFloatTag,
                  hn::DemoteTo(half, halfDotProduct<true>(a.part[i], b.part[i], c.part[i], d.part[i])),
                  hn::DemoteTo(half, halfDotProduct<false>(a.part[i], b.part[i], c.part[i], d.part[i]))));
}

template <bool kUpper, int kShift>
RASTRUM_INLINE auto halfShiftedDot(IntPart a, IntPart b, IntPart c, IntPart d, IntPart bias) {
  const hn::ScalableTag<double> tag;
  const auto sum = halfDotProduct<kUpper>(a, b, c, d) + halfToDoubles<kUpper>(bias);
  const auto shifted = hn::Floor(sum * hn::Set(tag, 1.0 / (1 << kShift)));
  return hn::DemoteTo(hn::Half<hn::ScalableTag<int32_t>>(),
                      hn::Min(hn::Max(shifted, hn::Set(tag, -0x1p30)), hn::Set(tag, 0x1p30)));
}

// (a*b + c*d + bias) >> kShift, held within 2^30 of zero. The bias is 0 or -1. `fits` promises that the sum
// has at most 32 bits.
template <int kShift>
RASTRUM_INLINE Int exactShiftedDot(const Int& a, const Int& b, const Int& c, const Int& d, const Int& bias,
                                   bool fits) {
  if (fits) [[likely]]
    return (a * b + c * d + bias) >> kShift;
  RASTRUM_PARTWISE(
      Int, i,
      hn::Combine(kIntTag,
                  halfShiftedDot<true, kShift>(a.part[i], b.part[i], c.part[i], d.part[i], bias.part[i]),
                  halfShiftedDot<false, kShift>(a.part[i], b.part[i], c.part[i], d.part[i], bias.part[i])));
}

RASTRUM_WIDE_END
}  // namespace rastrum
