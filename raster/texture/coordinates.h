// From a shader's coordinates to a point on one face of a texture: wrapping, and a cube map's projection.
#pragma once

#include "raster/texture/filtering.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Brings any coordinate, even NaN, into 0 to 1. A clamped one is left for each level to clamp.
RASTRUM_INLINE Float wrap(const Float& coordinate, Wrap mode) {
  if (mode == Wrap::Repeat) return max(fract(coordinate), 0);
  if (mode == Wrap::ClampToEdge || mode == Wrap::ClampToBorder) return coordinate;
  if (mode == Wrap::MirrorClampToEdge) return abs(coordinate);
  return max(1 - abs(2 * fract(coordinate * 0.5F) - 1), 0);
}

RASTRUM_INLINE TexturePoint wrap(const Vec2& uv, const Sampling& sampling) {
  return {wrap(uv.x, sampling.wrapU), wrap(uv.y, sampling.wrapV), 0};
}

// Moves a coordinate by whole texels. One that wants the nearest goes to that texel's centre first, from
// where no rounding can take it into the wrong one.
RASTRUM_INLINE Float moved(const Float& coordinate, int offset, const Float& size, const Mask* nearest) {
  if (offset == 0) return coordinate;
  const Float texels = coordinate * size;
  return ((nearest == nullptr ? texels : select(*nearest, floor(texels) + 0.5F, texels)) + offset) / size;
}

// The axis along which a direction is longest. Where neither mask is set, that is X.
struct MajorAxis {
  Mask y, z;
};

RASTRUM_INLINE MajorAxis majorAxis(const Vec3& direction) {
  const Vec3 size = abs(direction);
  const Mask z = size.z > max(size.x, size.y);
  return {butNot(size.y > size.x, z), z};
}

RASTRUM_INLINE Float along(const Vec3& v, const MajorAxis& axis) {
  return select(axis.z, v.z, select(axis.y, v.y, v.x));
}

// How far a vector runs rightwards and downwards on the face at which `major` points. This is table 8.19 of
// OpenGL 4.6 without branches; cube_face.h has it as a table.
RASTRUM_INLINE Vec2 acrossFace(const Vec3& v, const MajorAxis& axis, const Float& major) {
  return {select(axis.y, v.x, flipSign(select(axis.z, v.x, -v.z), major)),
          select(axis.y, flipSign(v.z, major), -v.y)};
}

RASTRUM_INLINE Int faceOf(const MajorAxis& axis, const Float& major) {
  return zeroUnless(axis.z, 4) | zeroUnless(axis.y, 2) | zeroUnless(major < 0, 1);
}

RASTRUM_INLINE TexturePoint project(const Vec3& direction, const MajorAxis& axis) {
  const Float major = along(direction, axis);
  const Vec2 uv = acrossFace(direction, axis, major) * (0.5F / abs(major)) + 0.5F;
  return {uv.x, uv.y, faceOf(axis, major)};
}

RASTRUM_INLINE TexturePoint onFace(const TexturePoint& point) {
  return {saturate(point.u), saturate(point.v), point.layer};
}

RASTRUM_INLINE TexturePoint pointOnCube(const Vec3& direction) {
  return onFace(project(direction, majorAxis(direction)));
}

RASTRUM_WIDE_END
}  // namespace rastrum
