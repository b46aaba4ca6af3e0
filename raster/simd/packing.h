// Two numbers in the 32 bits of an Int, the first in the low half (GLSL ES 3.00, section 8.4).
#pragma once

#include "raster/simd/half.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE Int pack2x16(const Int& low, const Int& high) { return (low & 0xffff) | high << 16; }

RASTRUM_INLINE Int packSnorm2x16(const Vec2& v) {
  const Vec2 scaled = clamp(v, -1, 1) * 32767;
  return pack2x16(roundToInt(scaled.x), roundToInt(scaled.y));
}

RASTRUM_INLINE Vec2 unpackSnorm2x16(const Int& packed) {
  return max(Vec2(toFloat(packed << 16 >> 16), toFloat(packed >> 16)) / 32767, -1);
}

RASTRUM_INLINE Int packUnorm2x16(const Vec2& v) {
  const Vec2 scaled = saturate(v) * 65535;
  return pack2x16(roundToInt(scaled.x), roundToInt(scaled.y));
}

RASTRUM_INLINE Vec2 unpackUnorm2x16(const Int& packed) {
  return Vec2(toFloat(packed & 0xffff), toFloat(shiftInZeros(packed, 16))) / 65535;
}

RASTRUM_INLINE Int packHalf2x16(const Vec2& v) { return pack2x16(floatToHalf(v.x), floatToHalf(v.y)); }

RASTRUM_INLINE Vec2 unpackHalf2x16(const Int& packed) {
  return {halfToFloat(packed), halfToFloat(packed >> 16)};
}

RASTRUM_WIDE_END
}  // namespace rastrum
