// The default light: a grey room with three soft boxes. Its mean is near 1, where tone mapping shows a base
// colour as it is, and it is neutral, so it tints nothing.
#pragma once

#include <glm/geometric.hpp>

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// 1 inside an upright rectangle at distance 1 along `towards`, fading out at its border.
inline Float softBox(const Vec3& direction, glm::vec3 towards, glm::vec2 halfSize) {
  towards = glm::normalize(towards);
  const glm::vec3 right = glm::normalize(glm::cross(towards, {0, 1, 0})), up = glm::cross(right, towards);
  const Vec2 onPanel = Vec2(dot(direction, right), dot(direction, up)) / max(dot(direction, towards), 1e-3F);
  const Vec2 outside = max(abs(onPanel) - 0.7F * halfSize, 0);
  return 1 - smoothstep(0.5F, 1, length(outside * (2.5F / halfSize)));
}

inline Float studioLight(const Vec3& direction) {
  const Float room =
      0.24F + 0.18F * smoothstep(-0.12F, 0.04F, direction.y) + 0.34F * smoothstep(0.1F, 1, direction.y);
  const Float key = softBox(direction, {-0.4F, 0.9F, 0.55F}, {0.36F, 0.26F});
  const Float fill = softBox(direction, {1, 0.25F, 0.25F}, {0.2F, 0.45F});
  const Float back = softBox(direction, {-0.55F, 0.45F, -0.8F}, {0.42F, 0.2F});
  return room + 7.5F * key + 1.9F * fill + 3.5F * back;
}

RASTRUM_WIDE_END
}  // namespace rastrum
