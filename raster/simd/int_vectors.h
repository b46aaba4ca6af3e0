// GLSL's operators and functions on Int, IVec2, IVec3 and IVec4. What GLSL leaves undefined has one result
// here, on every CPU.
#pragma once

#include "raster/simd/exact.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// No CPU divides vectors of integers, but a double is too fine for a quotient to round up to a whole number.
template <bool kUpper>
RASTRUM_INLINE auto halfQuotient(IntPart a, IntPart b) {
  return hn::DemoteTo(hn::Half<hn::ScalableTag<int32_t>>(),
                      halfToDoubles<kUpper>(a) / halfToDoubles<kUpper>(b));
}

// Rounds towards zero. Division by zero gives zero, and INT32_MIN / -1 wraps around.
RASTRUM_INLINE Int operator/(const Int& a, const Int& b) {
  Int quotient;
  RASTRUM_UNROLL(i, kParts,
                 quotient.part[i] = hn::Combine(kIntTag, halfQuotient<true>(a.part[i], b.part[i]),
                                                halfQuotient<false>(a.part[i], b.part[i])));
  return select(b == -1, -a, zeroUnless(b != 0, quotient));
}

// Has the sign of `a`, and a % 0 is a.
RASTRUM_INLINE Int operator%(const Int& a, const Int& b) { return a - a / b * b; }

// Each lane by its own amount, of which the low five bits count.
RASTRUM_INLINE Int operator<<(const Int& a, const Int& bits) {
  RASTRUM_PARTWISE(Int, i, hn::Shl(a.part[i], (bits & 31).part[i]));
}
RASTRUM_INLINE Int operator>>(const Int& a, const Int& bits) {
  RASTRUM_PARTWISE(Int, i, hn::Shr(a.part[i], (bits & 31).part[i]));
}
RASTRUM_INLINE Int shiftInZeros(const Int& a, const Int& bits) {
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, hn::Shr(hn::BitCast(kUintTag, a.part[i]),
                                                hn::BitCast(kUintTag, (bits & 31).part[i]))));
}

RASTRUM_INLINE Int sign(const Int& a) { return clamp(a, -1, 1); }

RASTRUM_ON_VECTOR(Int, operator-)
RASTRUM_ON_VECTOR(Int, operator~)
RASTRUM_ON_VECTOR(Int, abs)
RASTRUM_ON_VECTOR(Int, sign)
RASTRUM_ON_TWO_VECTORS(Int, operator+)
RASTRUM_ON_TWO_VECTORS(Int, operator-)
RASTRUM_ON_TWO_VECTORS(Int, operator*)
RASTRUM_ON_TWO_VECTORS(Int, operator/)
RASTRUM_ON_TWO_VECTORS(Int, operator%)
RASTRUM_ON_TWO_VECTORS(Int, operator&)
RASTRUM_ON_TWO_VECTORS(Int, operator|)
RASTRUM_ON_TWO_VECTORS(Int, operator^)
RASTRUM_ON_TWO_VECTORS(Int, operator<<)
RASTRUM_ON_TWO_VECTORS(Int, operator>>)
RASTRUM_ON_TWO_VECTORS(Int, shiftInZeros)
RASTRUM_ON_TWO_VECTORS(Int, min)
RASTRUM_ON_TWO_VECTORS(Int, max)
RASTRUM_ON_THREE_VECTORS(Int, clamp)

// Conversions

RASTRUM_ON_VECTOR(Int, toFloat)
RASTRUM_ON_VECTOR(Int, intBitsToFloat)
RASTRUM_ON_VECTOR(Float, toInt)
RASTRUM_ON_VECTOR(Float, floatBitsToInt)

RASTRUM_WIDE_END
}  // namespace rastrum
