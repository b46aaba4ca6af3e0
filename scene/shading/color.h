// From linear light to what a screen shows.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE Float largest(const Vec3& color) { return max(color.x, max(color.y, color.z)); }

// The sRGB curve. Its power is a polynomial in the square root, within a twelfth of a byte's step.
RASTRUM_INLINE Float encodeSrgb(const Float& linear) {
  const Float root = sqrt(saturate(linear));
  return select(linear > 0.0031308F,
                polynomial(root, -0.04011129F, 1.517976F, -1.402857F, 2.031819F, -1.623878F, 0.5173742F),
                linear * 12.92F);
}

RASTRUM_INLINE Vec3 encodeSrgb(const Vec3& linear) {
  RASTRUM_COMPONENTWISE(Vec3, i, encodeSrgb(component<i>(linear)));
}

[[gnu::noinline]] inline Vec3 decodeSrgb(const Vec3& encoded) {
  RASTRUM_COMPONENTWISE(
      Vec3, i,
      select(component<i>(encoded) > 0.04045F, pow((component<i>(encoded) + 0.055F) / 1.055F, 2.4F),
             component<i>(encoded) / 12.92F));
}

// What a dielectric reflects head on, and tone mapping takes off again.
constexpr float kDielectricReflectance = 0.04F;

// Khronos PBR Neutral: under even white light, base colours up to 0.8 come out unchanged.
// Brighter light is compressed towards white, with its hue kept.
RASTRUM_INLINE Vec3 toneMap(const Vec3& light) {
  constexpr float kKnee = 0.8F - kDielectricReflectance, kHeadroom = 1 - kKnee, kDesaturation = 0.15F;
  const Float darkest = min(min(light.x, light.y), min(light.z, 2 * kDielectricReflectance));
  const Vec3 color = light - (darkest - darkest * darkest * (0.25F / kDielectricReflectance));
  const Float peak = largest(color);
  const Mask bright = peak > kKnee;
  if (!any(bright)) return color;

  const Float newPeak = 1 - kHeadroom * kHeadroom / (peak + (kHeadroom - kKnee));
  const Float kept = 1 / (kDesaturation * (peak - newPeak) + 1);
  return select(bright, mix(newPeak, color * (newPeak / peak), kept), color);
}

RASTRUM_WIDE_END
}  // namespace rastrum
