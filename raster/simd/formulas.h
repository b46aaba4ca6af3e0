// GLSL's scalar functions. The transcendental ones are our own series, good to about 1e-6, since no two C
// libraries agree on the last bit.
//
// This text is included twice, each time inside a namespace that has its own Float, Int and Mask. In math.h
// they compute, and in the GLSL compiler they write instructions. So both kinds of shader get the same bits.

RASTRUM_FORMULA Float saturate(const Float& x) { return clamp(x, 0, 1); }
RASTRUM_FORMULA Float fract(const Float& x) { return x - floor(x); }
RASTRUM_FORMULA Float mod(const Float& x, const Float& y) { return x - y * floor(x / y); }
RASTRUM_FORMULA Float mix(const Float& a, const Float& b, const Float& t) { return a + (b - a) * t; }
RASTRUM_FORMULA Float mix(const Float& a, const Float& b, const Mask& takeB) { return select(takeB, b, a); }
RASTRUM_FORMULA Float step(const Float& edge, const Float& x) { return select(x < edge, 0.0F, 1.0F); }
RASTRUM_FORMULA Float sign(const Float& x) { return select(x < 0, -1.0F, select(x > 0, 1.0F, 0.0F)); }
RASTRUM_FORMULA Float inversesqrt(const Float& x) { return 1 / sqrt(x); }
RASTRUM_FORMULA Float roundEven(const Float& x) { return round(x); }
RASTRUM_FORMULA Mask isnan(const Float& x) { return x != x; }  // NOLINT(misc-redundant-expression)
RASTRUM_FORMULA Mask isinf(const Float& x) { return abs(x) == std::numeric_limits<float>::infinity(); }
RASTRUM_FORMULA Float radians(const Float& degrees) { return degrees * float(std::numbers::pi / 180); }
RASTRUM_FORMULA Float degrees(const Float& radians) { return radians * float(180 / std::numbers::pi); }

// Splits x into a whole number and the fraction that is left, neither with the opposite sign to x.
RASTRUM_FORMULA Float modf(const Float& x, Float& whole) {
  const Float fraction = x - trunc(x);
  whole = trunc(x);
  return fraction;
}

RASTRUM_FORMULA Float smoothstep(const Float& from, const Float& to, const Float& x) {
  const Float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

// `x`, negated where `source` is below zero. Its sign bit would not do: CPUs disagree on that of a NaN.
RASTRUM_FORMULA Float flipSign(const Float& x, const Float& source) {
  return intBitsToFloat(floatBitsToInt(x) ^ zeroUnless(source < 0, INT32_MIN));
}

// c0 + c1 x + c2 x^2 + ..., by Horner's rule.
template <class... Rest>
RASTRUM_FORMULA Float polynomial(const Float& x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return first + x * polynomial(x, rest...);
  }
}

// A whole power by repeated squaring: faster and closer than pow(x, y).
template <int kExponent>
RASTRUM_FORMULA Float pow(const Float& x) {
  if constexpr (kExponent == 1) {
    return x;
  } else if constexpr (kExponent % 2 == 0) {
    return pow<kExponent / 2>(x * x);
  } else {
    return x * pow<kExponent - 1>(x);
  }
}

// The whole part of x goes into the exponent, and the rest through the series of e^t.
RASTRUM_FORMULA Float exp2(const Float& x) {
  const Float limited = clamp(x, -127, 127), whole = round(limited);
  const Float t = (limited - whole) * std::numbers::ln2_v<float>;
  const Float series = polynomial(t, 1.0F, 1.0F, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720);
  return series * intBitsToFloat((truncateInRange(whole) + 127) << 23);
}

// With x = m 2^e and m near 1, ln m = 2 atanh((m - 1) / (m + 1)). Zero and below give -127.
RASTRUM_FORMULA Float log2(const Float& x) {
  constexpr int32_t kRootHalfBits = 0x3f3504f3;
  const Int bits = floatBitsToInt(max(x, 0)), exponent = (bits - kRootHalfBits) >> 23;
  const Float mantissa = intBitsToFloat(bits - (exponent << 23)), s = (mantissa - 1) / (mantissa + 1);
  const Float atanh = s * polynomial(s * s, 1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7);
  return toFloat(exponent) + atanh * (2 * std::numbers::log2e_v<float>);
}

RASTRUM_FORMULA Float exp(const Float& x) { return exp2(x * std::numbers::log2e_v<float>); }
RASTRUM_FORMULA Float log(const Float& x) { return log2(x) * std::numbers::ln2_v<float>; }

// Zero where x is not positive.
RASTRUM_FORMULA Float pow(const Float& x, const Float& y) { return select(x > 0, exp2(y * log2(x)), 0.0F); }

// The sine of a number of whole turns, folded into the quarter turn where its series is short.
RASTRUM_FORMULA Float sineOfTurns(const Float& turns) {
  const Float centred = turns - round(turns);
  const Float folded = min(abs(centred), 0.5F - abs(centred));
  // Cheaper than flipSign(), and safe here: a NaN's sign goes only to another NaN.
  const Int signBit = floatBitsToInt(centred) & INT32_MIN;
  const Float x = intBitsToFloat(floatBitsToInt(folded) ^ signBit) * (2 * std::numbers::pi_v<float>);
  return x * polynomial(x * x, 1.0F, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800);
}

RASTRUM_FORMULA Float sin(const Float& x) { return sineOfTurns(x * (std::numbers::inv_pi_v<float> / 2)); }
RASTRUM_FORMULA Float cos(const Float& x) {
  return sineOfTurns(x * (std::numbers::inv_pi_v<float> / 2) + 0.25F);
}
RASTRUM_FORMULA Float tan(const Float& x) { return sin(x) / cos(x); }

// The angle of (x, y). The half-angle formula shrinks the tangent until its series is short.
RASTRUM_FORMULA Float atan(const Float& y, const Float& x) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const Float tangent = max(min(abs(x), abs(y)) / max(abs(x), abs(y)), 0);
  const Float t = tangent / (1 + sqrt(1 + tangent * tangent));
  Float angle =
      2 * t * polynomial(t * t, 1.0F, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11, 1.0F / 13);
  angle = select(abs(y) > abs(x), kPi / 2 - angle, angle);
  angle = select(x < 0, kPi - angle, angle);
  return select(y < 0, -angle, angle);
}

RASTRUM_FORMULA Float atan(const Float& tangent) { return atan(tangent, 1); }
RASTRUM_FORMULA Float asin(const Float& x) { return atan(x, sqrt(max(1 - x * x, 0))); }
RASTRUM_FORMULA Float acos(const Float& x) { return atan(sqrt(max(1 - x * x, 0)), x); }

// The hyperbolic functions. Near zero the odd ones' formulas cancel, so their series take over.

RASTRUM_FORMULA Float sinh(const Float& x) {
  const Float growth = exp(abs(x));
  return select(abs(x) > 0.5F, flipSign(0.5F * growth - 0.5F / growth, x),
                x * polynomial(x * x, 1.0F, 1.0F / 6, 1.0F / 120, 1.0F / 5040));
}

RASTRUM_FORMULA Float cosh(const Float& x) {
  const Float growth = exp(abs(x));
  return 0.5F * growth + 0.5F / growth;
}

// exp() stays finite, so this reaches 1 and not NaN.
RASTRUM_FORMULA Float tanh(const Float& x) { return sinh(x) / cosh(x); }

// In these two, min() bounds the root where the square overflows.
RASTRUM_FORMULA Float asinh(const Float& x) {
  return select(abs(x) > 0.25F, flipSign(log(abs(x) + min(sqrt(x * x + 1), abs(x) + 1)), x),
                x * polynomial(x * x, 1.0F, -1.0F / 6, 3.0F / 40, -5.0F / 112, 35.0F / 1152));
}
RASTRUM_FORMULA Float acosh(const Float& x) { return log(x + min(sqrt((x - 1) * (x + 1)), x)); }

RASTRUM_FORMULA Float atanh(const Float& x) {
  return select(abs(x) > 0.25F, 0.5F * log((1 + x) / (1 - x)),
                x * polynomial(x * x, 1.0F, 1.0F / 3, 1.0F / 5, 1.0F / 7, 1.0F / 9));
}

// IEEE 754 half floats, without the instructions that only some CPUs have.

// A float has 13 more bits of fraction, and its exponent is biased by 127 instead of 15.
constexpr int kHalfShift = 13;
constexpr int32_t kHalfRebias = (127 - 15) << 23;
constexpr int32_t kHalfInfinity = 0x7c00, kSmallestNormalHalf = 0x400;

// Exact. The upper 16 bits are ignored.
RASTRUM_FORMULA Float floatOfHalfBits(const Int& low16Bits) {
  constexpr int32_t kInfinityBits = 0x7f800000, kQuietNanBit = 0x400000;
  const Int magnitude = low16Bits & 0x7fff, sign = (low16Bits & 0x8000) << 16;
  const Int denormal = floatBitsToInt(toFloat(magnitude) * 0x1p-24F);
  const Int normal = (magnitude << kHalfShift) + kHalfRebias;
  return intBitsToFloat(sign | select(magnitude < kSmallestNormalHalf, denormal, normal) |
                        zeroUnless(magnitude > kHalfInfinity - 1, kInfinityBits) |
                        zeroUnless(magnitude > kHalfInfinity, kQuietNanBit));
}

// From 0 to 65535. Rounds to nearest even, overflows to infinity, and makes every NaN 0x7e00.
RASTRUM_FORMULA Int halfBitsOfFloat(const Float& a) {
  const Float magnitude = min(abs(a), 0x1p16F);
  const Int bits = floatBitsToInt(magnitude), sign = (floatBitsToInt(a) >> 16) & 0x8000;
  const Int denormal = roundToInt(magnitude * 0x1p24F);
  // Just under half a step, and one more if the last bit that stays is odd.
  const Int rounding = (1 << (kHalfShift - 1)) - 1 + ((bits >> kHalfShift) & 1);
  const Int normal = (bits - kHalfRebias + rounding) >> kHalfShift;
  return select(isnan(a), 0x7e00, sign | select(magnitude < 0x1p-14F, denormal, normal));
}
