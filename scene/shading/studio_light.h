// The default light: a dark room with a pale floor, a key light, a window and strips. It is neutral, so it
// tints nothing. Metal looks like metal only where it has bright and dark to mirror, and a light that has
// panes and a falloff shows the shape of what mirrors it.
//
// A matte white face sends back about 1 if it faces up, which tone mapping leaves as it is, and less to each
// side by an amount of its own. So no two faces of a box look alike.
#pragma once

#include <array>
#include <glm/geometric.hpp>

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// An upright rectangle at distance 1.
struct SoftBox {
  glm::vec3 towards;
  glm::vec2 halfSize, panes;
  float light;  // Of its brightest point, which is above the middle.
};

constexpr std::array<SoftBox, 7> kSoftBoxes{{
    {{-0.55F, 0.63F, 0.55F},
     {0.18F, 0.16F},
     {2, 2},
     72.0F},  // The key light. A wide one would blank out gloss.
    {{-0.05F, 0.45F, 0.89F}, {0.5F, 0.34F}, {4, 2}, 2.3F},  // The window.
    {{0.97F, 0.24F, -0.08F}, {0.13F, 0.6F}, {1, 1}, 5.2F},
    {{-0.89F, 0.21F, -0.41F}, {0.18F, 0.55F}, {2, 1}, 2.2F},
    {{-0.28F, 0.55F, -0.78F}, {0.7F, 0.28F}, {4, 1}, 2.3F},
    {{0.49F, 0.17F, -0.85F}, {0.07F, 0.5F}, {1, 1}, 8.0F},
    {{0.38F, 0.91F, 0.14F}, {0.5F, 0.05F}, {1, 1}, 7.0F},
}};

inline Float lightFrom(const SoftBox& box, const Vec3& direction) {
  const glm::vec3 towards = glm::normalize(box.towards);
  const Float ahead = dot(direction, towards);
  if (!any(ahead > 0.7F)) return 0;
  const glm::vec3 right = glm::normalize(glm::cross(towards, {0, 1, 0})), up = glm::cross(right, towards);
  const Vec2 at = Vec2(dot(direction, right), dot(direction, up)) / (Vec2(max(ahead, 1e-3F)) * box.halfSize);
  const Vec2 inPane = fract(saturate(at * 0.5F + 0.5F) * box.panes);
  const Vec2 clear = smoothstep(0.005F, 0.035F, min(inPane, 1 - inPane) * (2.0F * box.halfSize / box.panes));
  const Vec2 offPeak(at.x, at.y - 0.5F);
  return box.light * clear.x * clear.y / pow<2>(1 + 0.5F * dot(offPeak, offPeak));
}

inline Float studioLight(const Vec3& direction) {
  const Float ground = 0.1F + 0.2F * smoothstep(0.02F, 0.45F, -direction.y);
  const Float wall = 0.39F - 0.27F * smoothstep(0, 0.6F, direction.y);
  Float light = mix(ground, wall, smoothstep(-0.03F, 0.03F, direction.y));
  for (const SoftBox& box : kSoftBoxes) light += lightFrom(box, direction);
  return light;
}

RASTRUM_WIDE_END
}  // namespace rastrum
