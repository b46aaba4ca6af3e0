// GLSL's scalar functions. The transcendental ones are our own series, good to about 1e-6, since
// no two C libraries agree on the last bit.
#pragma once

#include <numbers>

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE Float saturate(const Float& x) { return clamp(x, 0, 1); }
RASTRUM_INLINE Float fract(const Float& x) { return x - floor(x); }
RASTRUM_INLINE Float mod(const Float& x, const Float& y) { return x - y * floor(x / y); }
RASTRUM_INLINE Float mix(const Float& a, const Float& b, const Float& t) { return a + (b - a) * t; }
RASTRUM_INLINE Float step(const Float& edge, const Float& x) { return select(x < edge, 0.0F, 1.0F); }
RASTRUM_INLINE Float sign(const Float& x) { return select(x < 0, -1.0F, select(x > 0, 1.0F, 0.0F)); }
RASTRUM_INLINE Float inversesqrt(const Float& x) { return 1 / sqrt(x); }

RASTRUM_INLINE Float smoothstep(const Float& from, const Float& to, const Float& x) {
  const Float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// `x`, negated where `source` has its sign bit set.
RASTRUM_INLINE Float flipSign(const Float& x, const Float& source) {
  return intBitsToFloat(floatBitsToInt(x) ^ (floatBitsToInt(source) & INT32_MIN));
}

// c0 + c1 x + c2 x^2 + ..., by Horner's rule.
template <class... Rest>
RASTRUM_INLINE Float polynomial(const Float& x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return first + x * polynomial(x, rest...);
  }
}

// A whole power by repeated squaring: faster and closer than pow(x, y).
template <int kExponent>
RASTRUM_INLINE Float pow(const Float& x) {
  if constexpr (kExponent == 1) {
    return x;
  } else if constexpr (kExponent % 2 == 0) {
    return pow<kExponent / 2>(x * x);
  } else {
    return x * pow<kExponent - 1>(x);
  }
}

// The whole part of x goes into the exponent, and the rest through the series of e^t.
RASTRUM_INLINE Float exp2(const Float& x) {
  const Float limited = clamp(x, -127, 127), whole = round(limited);
  const Float t = (limited - whole) * std::numbers::ln2_v<float>;
  const Float series = polynomial(t, 1.0F, 1.0F, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720);
  return series * intBitsToFloat((truncateInRange(whole) + 127) << 23);
}

// With x = m 2^e and m near 1, ln m = 2 atanh((m - 1) / (m + 1)). Zero and below give -127.
RASTRUM_INLINE Float log2(const Float& x) {
  constexpr int32_t kRootHalfBits = 0x3f3504f3;
  const Int bits = floatBitsToInt(max(x, 0)), exponent = (bits - kRootHalfBits) >> 23;
  const Float mantissa = intBitsToFloat(bits - (exponent << 23)), s = (mantissa - 1) / (mantissa + 1);
  const Float atanh = s * polynomial(s * s, 1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7);
  return toFloat(exponent) + atanh * (2 * std::numbers::log2e_v<float>);
}

RASTRUM_INLINE Float exp(const Float& x) { return exp2(x * std::numbers::log2e_v<float>); }
RASTRUM_INLINE Float log(const Float& x) { return log2(x) * std::numbers::ln2_v<float>; }

// Zero where x is not positive.
RASTRUM_INLINE Float pow(const Float& x, const Float& y) { return select(x > 0, exp2(y * log2(x)), 0.0F); }

// The sine of a number of whole turns, folded into the quarter turn where its series is short.
RASTRUM_INLINE Float sineOfTurns(const Float& turns) {
  const Float centred = turns - round(turns);
  const Float x = flipSign(min(abs(centred), 0.5F - abs(centred)), centred) * (2 * std::numbers::pi_v<float>);
  return x * polynomial(x * x, 1.0F, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800);
}

RASTRUM_INLINE Float sin(const Float& x) { return sineOfTurns(x * (std::numbers::inv_pi_v<float> / 2)); }
RASTRUM_INLINE Float cos(const Float& x) {
  return sineOfTurns(x * (std::numbers::inv_pi_v<float> / 2) + 0.25F);
}

// The angle of (x, y). The half-angle formula shrinks the tangent until its series is short.
RASTRUM_INLINE Float atan(const Float& y, const Float& x) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const Float tangent = max(min(abs(x), abs(y)) / max(abs(x), abs(y)), 0);
  const Float t = tangent / (1 + sqrt(1 + tangent * tangent));
  Float angle =
      2 * t * polynomial(t * t, 1.0F, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11, 1.0F / 13);
  angle = select(abs(y) > abs(x), kPi / 2 - angle, angle);
  angle = select(x < 0, kPi - angle, angle);
  return select(y < 0, -angle, angle);
}

RASTRUM_INLINE Float asin(const Float& x) { return atan(x, sqrt(max(1 - x * x, 0))); }
RASTRUM_INLINE Float acos(const Float& x) { return atan(sqrt(max(1 - x * x, 0)), x); }

RASTRUM_WIDE_END
}  // namespace rastrum
