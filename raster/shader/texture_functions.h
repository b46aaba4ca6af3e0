// Reading textures from shaders, by the rules of OpenGL 4.6, section 8.14.
//
// texture() picks the mip level from how fast its coordinate changes across each quad, so it belongs in a
// fragment shader. textureLod() is told the level, and works in a vertex shader too.
// Reading a sampler that has no texture throws.
#pragma once

#include "raster/shader/read_ahead.h"
#include "raster/simd/vectors.h"
#include "raster/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Fastest where the coordinate is a member of the shader's Varyings itself, and not a copy.
RASTRUM_INLINE Vec4 texture(const Sampler2D& sampler, const Vec2& uv) { return detail::sample(sampler, uv); }
Vec4 textureLod(const Sampler2D& sampler, const Vec2& uv, const Float& level);

// The direction need not be normalized.
RASTRUM_INLINE Vec4 texture(const CubeSampler& sampler, const Vec3& direction) {
  return detail::sample(sampler, direction);
}
Vec4 textureLod(const CubeSampler& sampler, const Vec3& direction, const Float& level);

// The share, from 0 to 1, of the depths around `position.xy()` for which `position.z COMPARE depth` holds.
Float texture(const ShadowSampler& sampler, const Vec3& position);

// The level of detail that texture() works out, before it is clamped to the levels that exist.
Float textureQueryLod(const Sampler2D& sampler, const Vec2& uv);

RASTRUM_WIDE_END
}  // namespace rastrum
