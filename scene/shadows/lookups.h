// The share of a light that reaches 16 points, from the maps in uniforms.h.
#pragma once

#include <algorithm>

#include "raster/shader.h"
#include "scene/shadows/uniforms.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A bilinear sample that leaves out the texels that are off the point's own plane, so that edges stay as
// sharp as the picture's. `toEye` has length 1.
RASTRUM_INLINE Float lightPastOccluders(const Occlusion& map, const Vec3& position, const Vec3& normal,
                                        const Vec3& toEye, const glm::vec3& backward) {
  const Vec4 projected = transformPoint(map.toMap, position);
  const Vec2 at = projected.xy() * (1 / projected.w);
  const Vec2 corner = floor(clamp(at, 0, glm::vec2(map.size - 2))), share = saturate(at - corner);
  const int pitch = map.texels->width();
  const IntLanes index = lanes(truncateInRange(corner.y) * pitch + truncateInRange(corner.x));
  const Float distance = -dot(position, backward),
              perTexel = 1 / (map.texelSize + map.texelGrowth * distance);
  // How much farther the plane is at the next column and row, in texels.
  const Vec2 slope = Vec2(dot(normal, map.right), dot(normal, map.up)) *
                     (dot(toEye, backward) / max(dot(normal, toEye), 0.1F));
  const Float perTolerance = 1 / (0.4F + 0.3F * (abs(slope.x) + abs(slope.y)));

  // Where no texel is of this surface, all light arrives.
  Float sum = 1e-6F, weights = 1e-6F;
  RASTRUM_UNROLL(row, 2, {
    const glm::vec2* const texels = &(*map.texels)(0, row);
    const FourWords pair = loadRecords([&](int lane) RASTRUM_INLINE_LAMBDA { return texels + index[lane]; });
    RASTRUM_UNROLL(column, 2, {
      const Float expected = dot(slope, Vec2(column - share.x, row - share.y));
      const Float mismatch =
          min(abs((pair.word[2 * column] - distance) * perTexel - expected) * perTolerance, 1e4F);
      const Float weight =
          (column == 0 ? 1 - share.x : share.x) * (row == 0 ? 1 - share.y : share.y) / (1 + pow<4>(mismatch));
      sum += weight * pair.word[2 * column + 1];
      weights += weight;
    });
  });
  return sum / weights;
}

// read(cascade) from the finest cascade that holds each position. At its rim, one fades into the next.
template <class Read>
Float readCascades(const Shadows& shadows, const Vec3& position, const Read& read) {
  Float sum = 0, rest = 1;
  for (const Cascade& cascade : shadows.cascades.first(shadows.cascades.size() - 1)) {
    const Vec2 offCentre = abs(transformPoint(cascade.toMap, position).xy() - 0.5F);
    const Float share = rest * saturate((Shadows::kFadeEnd - max(offCentre.x, offCentre.y)) *
                                        (1 / (Shadows::kFadeEnd - Shadows::kFadeStart)));
    if (any(share > 0)) sum += share * read(cascade);
    rest -= share;
  }
  return any(rest > 0) ? sum + rest * read(shadows.cascades.back()) : sum;
}

// Calls visit(offset, length) for points that spread evenly over the unit disc: each is the golden angle on.
template <int kCount, class Visit>
RASTRUM_INLINE void forEachTap(const Visit& visit) {
  constexpr float kCosine = -0.7373689F, kSine = 0.6754903F;
  float x = 1, y = 0;
  for (int tap = 0; tap < kCount; ++tap) {
    const float length = std::sqrt((float(tap) + 0.5F) / kCount), turnedX = x * kCosine - y * kSine;
    visit(glm::vec2(x * length, y * length), length);
    y = x * kSine + y * kCosine;
    x = turnedX;
  }
}

constexpr float kNarrowestPenumbra = 1.5F;  // It hides the texels.

// In texels, where the light has come down this share of the scene's height.
inline Float penumbraRadius(const Shadows& shadows, const Cascade& cascade, const Float& drop) {
  return clamp(drop * (shadows.pathPerHeight * shadows.spread / cascade.texelSize), kNarrowestPenumbra,
               Shadows::kWidestPenumbra);
}

// Cascade::outline, blurred by the penumbra that it has at a height. That depends on how high its casters
// are, which a wide look tells roughly, and each narrower one better. channels(texel) picks opacity and
// height.
template <class Channels>
Vec2 softOutline(const Shadows& shadows, const Cascade& cascade, const Vec3& position, const Float& height,
                 const Channels& channels) {
  constexpr int kLooks = 3, kTaps = 12;
  const Vec2 onMap = transformPoint(cascade.toMap, position).xy();
  Float radius = penumbraRadius(shadows, cascade, 1 - height);
  Mask isNear(true);
  for (int look = 0; look < kLooks; ++look) {
    const Vec2 around = channels(textureLod(cascade.outline, onMap, log2(radius) + 1));
    isNear = isNear & (around.x > 0);
    if (!any(isNear)) return Vec2(0);
    radius = penumbraRadius(shadows, cascade, around.y / around.x - height);
  }
  const Float level = log2(radius) - 1, reach = radius * (0.9F / Shadows::kMapSide);
  Vec2 sum(0);
  forEachTap<kTaps>([&](glm::vec2 offset, float) {
    sum += channels(textureLod(cascade.outline, onMap + Vec2(reach) * offset, level));
  });
  return select(isNear, sum * (1.0F / kTaps), 0.0F);
}

// Percentage-closer soft shadows (Fernando, 2005): the mean distance of the blockers sets the filter's
// radius.
inline Float lightPastOpaque(const Shadows& shadows, const Cascade& cascade, const Vec3& position,
                             const Vec3& normal, const Float& height) {
  constexpr int kSearchTaps = 20, kFilterTaps = 48;
  // Stepping off the surface keeps it from shading itself.
  const Vec3 onMap = transformPoint(cascade.toMap, position + normal * (1.5F * cascade.texelSize)).xyz();
  const Vec2 centre = onMap.xy() * Shadows::kMapSide;
  const Vec3 inLight = shadows.toLightAxes * normal;
  const Vec2 fall = inLight.xy() / max(inLight.z, 0.1F);
  const ConstImageView depths = cascade.depth->view();
  const int pitch = int(depths.rowPitch / sizeof(float));
  const float texelsPerDepth = shadows.depthRange / cascade.texelSize;

  // How far what the map holds there is above the surface's own plane, in texels.
  const auto gapAt = [&](glm::vec2 direction, const Float& radius) RASTRUM_INLINE_LAMBDA {
    const Vec2 offset = Vec2(radius) * direction, texel = clamp(centre + offset, 0, Shadows::kMapSide - 1);
    const Float depth = gather(reinterpret_cast<const float*>(depths.first),
                               truncateInRange(texel.y) * pitch + truncateInRange(texel.x));
    return select(depth > 0, (depth - onMap.z) * texelsPerDepth + dot(offset, fall), -1.0F);
  };

  // The search is densest in the middle, where a thin blocker has a narrow shadow.
  const Float widest = penumbraRadius(shadows, cascade, 1 - height);
  Float found = 0, blockers = 1e-6F, gaps = 0;
  forEachTap<kSearchTaps>([&](glm::vec2 offset, float length) RASTRUM_INLINE_LAMBDA {
    const Float gap = gapAt(offset, widest * length);
    const Float blocks = saturate(gap * shadows.spread / (widest * (0.5F * length * length) + 0.01F));
    found += select(gap > 0, 1.0F, 0.0F);
    blockers += blocks;
    gaps += blocks * gap;
  });
  const Mask isPenumbra = (found > 0) & (found < kSearchTaps);
  const Float plain = select(found > 0, 0.0F, 1.0F);
  if (!any(isPenumbra)) return plain;

  const Float radius = clamp(gaps / blockers * shadows.spread, kNarrowestPenumbra, widest);
  Float blocked = 0;
  forEachTap<kFilterTaps>([&](glm::vec2 offset, float length) RASTRUM_INLINE_LAMBDA {
    blocked += saturate(gapAt(offset, radius) - radius * (0.2F * length));
  });
  return select(isPenumbra, 1 - blocked * (1.0F / kFilterTaps), plain);
}

// `normal` is the surface's own, on the side of the light.
[[gnu::noinline]] inline Float lightPastShadows(const Shadows& shadows, const Vec3& position,
                                                const Vec3& normal) {
  const Float height = dot(Vec4(position, 1), shadows.heightPlane);
  return readCascades(shadows, position, [&](const Cascade& cascade) {
    const Float lit = lightPastOpaque(shadows, cascade, position, normal, height);
    if (!shadows.hasGlass) return lit;
    const Vec2 glass = softOutline(shadows, cascade, position, height,
                                   [](const Vec4& texel) { return Vec2(texel.z, texel.w); });
    return lit * (1 - glass.x * saturate(50 * (glass.y / glass.x - height)));
  });
}

// A lamp is a point, so its shadows are hard. The taps lie in the surface's plane, and only hide the texels.
[[gnu::noinline]] inline Float lightPastShadows(const CubeShadow& cube, const Vec3& fromLamp,
                                                const Vec3& normal) {
  const auto alongAxis = [](const Vec3& v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); };
  const CubeShadowSampler depth{cube.depth, Compare::GreaterEqual};
  const Float texelSize = alongAxis(fromLamp) * (2.0F / CubeShadow::kSide);
  Float sum = 0;
  for (int tap = 0; tap < 4; ++tap) {
    // The corners of a tetrahedron spread out in any plane.
    const Vec3 corner =
        glm::vec3(tap % 2 == 0 ? 0.7F : -0.7F, tap < 2 ? 0.7F : -0.7F, tap % 3 == 0 ? 0.7F : -0.7F);
    const Vec3 at = fromLamp + (corner + normal * (1.5F - dot(corner, normal))) * texelSize;
    sum += textureLod(depth, Vec4(at, cube.nearDistance / alongAxis(at)), 0);
  }
  return sum * 0.25F;
}

RASTRUM_WIDE_END
}  // namespace rastrum
