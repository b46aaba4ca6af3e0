// From linear light to what a screen shows.
#pragma once

#include "raster/simd/srgb.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE Float smallest(const Vec3& color) { return min(color.x, min(color.y, color.z)); }
RASTRUM_INLINE Float largest(const Vec3& color) { return max(color.x, max(color.y, color.z)); }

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
