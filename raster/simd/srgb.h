// The sRGB curve, both ways, for values from 0 to 1 (IEC 61966-2-1). Its powers are fitted polynomials.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Within a twelfth of a byte's step.
RASTRUM_INLINE Float encodeSrgb(const Float& linear) {
  const Float root = sqrt(saturate(linear));
  return select(linear > 0.0031308F,
                polynomial(root, -0.04011129F, 1.517976F, -1.402857F, 2.031819F, -1.623878F, 0.5173742F),
                linear * 12.92F);
}

// Within 0.012 %.
RASTRUM_INLINE Float decodeSrgb(const Float& encoded) {
  return select(encoded > 0.04045F,
                polynomial(min(encoded, 1), 0.000858081039F, 0.0350393131F, 0.49139154F, 0.806003988F,
                           -0.618549407F, 0.401895851F, -0.116639324F),
                encoded * (1 / 12.92F));
}

RASTRUM_INLINE Vec3 encodeSrgb(const Vec3& linear) {
  RASTRUM_COMPONENTWISE(Vec3, i, encodeSrgb(component<i>(linear)));
}
RASTRUM_INLINE Vec3 decodeSrgb(const Vec3& encoded) {
  RASTRUM_COMPONENTWISE(Vec3, i, decodeSrgb(component<i>(encoded)));
}

RASTRUM_WIDE_END
}  // namespace rastrum
