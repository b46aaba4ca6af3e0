// Value noise: random heights at the whole-numbered points of a plane, joined smoothly.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Large odd numbers that spread a point's coordinates over all the bits.
constexpr int32_t kHashStepX = 0x1b873593, kHashStepY = 0x27d4eb2f;

// From 0 to 1.
RASTRUM_INLINE Float random(const Int& seed) {
  const Int mixed = (seed ^ (seed >> 15)) * 0x2c1b3c6d;
  return toFloat(mixed) * 0x1p-32F + 0.5F;
}

RASTRUM_INLINE Int hashOf(const Vec2& cell) {
  return truncateInRange(cell.x) * kHashStepX + truncateInRange(cell.y) * kHashStepY;
}

struct Noise {
  Float height;
  Vec2 slope;
};

RASTRUM_INLINE Noise noise(const Vec2& point) {
  const Vec2 cell = floor(point), t = point - cell, ease = t * t * (3 - 2 * t);
  const Int hash = hashOf(cell);
  const Float a = random(hash), b = random(hash + kHashStepX);
  const Float c = random(hash + kHashStepY), d = random(hash + (kHashStepX + kHashStepY));
  const Float low = mix(a, b, ease.x), high = mix(c, d, ease.x);
  return {mix(low, high, ease.y), 6 * t * (1 - t) * Vec2(mix(b - a, d - c, ease.y), high - low)};
}

// About twice the frequency, turned so that the grids of two octaves never line up.
RASTRUM_INLINE Vec2 nextOctave(const Vec2& point) {
  return {1.7F * point.x - 1.2F * point.y + 5.3F, 1.2F * point.x + 1.7F * point.y + 1.9F};
}

// Octaves of noise, each `gain` times as strong as the last. Its mean is 0.5.
inline Float fractal(const Vec2& start, int octaves, float gain = 0.5F) {
  Vec2 point = start;
  Float sum = 0.5F;
  float weight = 0.5F;
  for (int octave = 0; octave < octaves; ++octave, weight *= gain, point = nextOctave(point))
    sum += weight * (noise(point).height - 0.5F);
  return sum;
}

RASTRUM_WIDE_END
}  // namespace rastrum
