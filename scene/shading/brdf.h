// How microfacet surfaces reflect light, in the terms of glTF 2.0's appendix B.
// `alpha` is roughness squared, and `nl`, `nv`, `nh` and `vh` are cosines between normal, light, view and
// half vector.
#pragma once

#include <numbers>

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr float kPi = std::numbers::pi_v<float>;

// Trowbridge and Reitz's (GGX) density of facets that face along the half vector.
inline Float ggxDistribution(const Float& nh, const Float& alpha) {
  const Float root = alpha / ((1 - nh * nh) + nh * nh * alpha * alpha);
  return root * root * (1 / kPi);
}

// The share of those facets that both light and eye can see, over 4 nl nv (Heitz, 2014).
inline Float smithVisibility(const Float& nl, const Float& nv, const Float& alpha) {
  const Float squared = alpha * alpha;
  return 0.5F / max(nl * sqrt(mix(nv * nv, 1, squared)) + nv * sqrt(mix(nl * nl, 1, squared)), 1e-9F);
}

// Both together for facets that are rougher along one direction (KHR_materials_anisotropy).
// The vectors are in the frame of that direction, the one across it, and the normal.
inline Float anisotropicLobe(const Vec3& light, const Vec3& view, const Vec3& half, const Float& along,
                             const Float& across) {
  const Vec3 stretch(along, across, 1), scaled = half / stretch;
  const Float distribution = 1 / (kPi * along * across * pow<2>(dot(scaled, scaled)));
  return distribution * 0.5F /
         max(light.z * length(view * stretch) + view.z * length(light * stretch), 1e-9F);
}

// Schlick's weight: how far reflectance has risen from its head-on value towards 1.
// The floor keeps the power out of the denormal range, where some CPUs are very slow.
inline Float fresnelWeight(const Float& cosine) { return pow<5>(clamp(1 - cosine, 1e-4F, 1)); }

inline Float reflectanceBetween(const Float& ior, const Float& otherIor) {
  return pow<2>((ior - otherIor) / (ior + otherIor));
}

// Upright fibres (Estevez and Kulla, 2017), with Neubelt and Pettineo's visibility (2013).
inline Float sheenLobe(const Float& nl, const Float& nv, const Float& nh, const Float& roughness) {
  const Float exponent = 1 / max(roughness * roughness, 0.005F);
  const Float distribution = (2 + exponent) * pow(1 - nh * nh, exponent * 0.5F) * (0.5F / kPi);
  return distribution * min(0.25F / (nl + nv - nl * nv), 1);
}

// The reflectance of a base under a thin film (KHR_materials_iridescence), by Airy's sum of the film's inner
// reflections. Each colour is a band of wavelengths, so its fringes fade as the path through the film grows.
[[gnu::noinline]] inline Vec3 thinFilmReflectance(const Vec3& base, float filmIor, const Float& nanometres,
                                                  const Float& nv) {
  const glm::vec3 wavelengths(605, 545, 452), bandWidths(28, 32, 22);
  const Float ior = mix(1, filmIor, smoothstep(0, 0.03F, nanometres));
  const Float inside = sqrt(max(1 - (1 - nv * nv) / (ior * ior), 0)), path = 2 * ior * nanometres * inside;
  const Float top = mix(reflectanceBetween(ior, 1), 1, fresnelWeight(nv));

  Vec3 result;
  RASTRUM_UNROLL(i, 3, {
    const Float root = sqrt(clamp(component<i>(base), 0, 0.9999F)), baseIor = (1 + root) / (1 - root);
    const Float bottom = mix(reflectanceBetween(baseIor, ior), 1, fresnelWeight(inside));
    const Float roundTrip = min(top * bottom, 0.9999F),
                fromBeneath = pow<2>(1 - top) * bottom / (1 - roundTrip);
    // Reflection off something denser turns the wave by half a period.
    const Float phase = path * (2 * kPi / wavelengths[i]) + select(baseIor < ior, 0.0F, kPi);
    const Float fade =
        exp(-0.5F * pow<2>(path * (2 * kPi * bandWidths[i] / (wavelengths[i] * wavelengths[i]))));
    const Float first = sqrt(roundTrip) * fade * cos(phase),
                second = roundTrip * pow<4>(fade) * cos(2 * phase);
    component<i>(result) = max(top + fromBeneath + 2 * (fromBeneath - (1 - top)) * (first + second), 0);
  });
  return result;
}

RASTRUM_WIDE_END
}  // namespace rastrum
