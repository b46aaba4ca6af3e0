// What every shader of a model's surfaces has in common.
#pragma once

#include "raster/shader.h"
#include "scene/shading/pass.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Never zero, so that it can be divided by.
RASTRUM_INLINE Float squaredLength(const Vec3& v) { return max(dot(v, v), 1e-36F); }
RASTRUM_INLINE Vec3 safeNormalize(const Vec3& v) { return v * inversesqrt(squaredLength(v)); }

inline Vec2 mapCoordinates(const Map& map, const Vec2& uv) {
  if (!map.transformsUv) return uv;
  return map.uvTransform[0] * Vec2(uv.x) + map.uvTransform[1] * Vec2(uv.y) + map.uvTransform[2];
}

inline Vec3 inSkyAxes(const Pass& pass, const Vec3& direction) {
  return pass.turnsSky ? pass.worldToSky * direction : direction;
}

struct SurfaceShader {
  SurfaceShader(const Pass& pass, const Item& item)
      : pass(&pass), item(&item), drawn(item.surface), origin(item.origin - pass.eye) {}

  const Surface& surface() const { return *drawn; }
  const Material& material() const { return *surface().material; }
  const MaterialMaps& maps() const { return *surface().maps; }

  bool discards() const { return material().alphaMode == AlphaMode::Mask; }

  bool hasFlatFaces() const { return surface().isTriangles && !surface().hasNormals; }

  Vec3 fromEye(const Vec3& modelPosition) const { return item->linear * modelPosition + origin; }
  RASTRUM_INLINE Vec4 toClip(const Vec3& position) const { return transformPoint(pass->toClip, position); }
  Vec3 rayToEye(const Vec3& position) const { return pass->orthographic ? Vec3(pass->backward) : -position; }
  Vec3 towardsEye(const Vec3& position) const { return normalize(rayToEye(position)); }

  // The normal on the side that is seen, of any length. Without normals in the file, it is the triangle's
  // own.
  RASTRUM_INLINE Vec3 outward(const Vec3& normal, const Vec3& position, const Fragment& fragment) const {
    if (!surface().hasNormals) {
      if (!surface().isTriangles) return rayToEye(position);
      return cross(dFdx(position) * pass->derivativeScale, dFdy(position) * pass->derivativeScale);
    }
    return material().doubleSided ? normal * select(fragment.frontFacing(), 1.0F, -1.0F) : normal;
  }

  RASTRUM_INLINE Vec3 visibleNormal(const Vec3& normal, const Vec3& position,
                                    const Fragment& fragment) const {
    return safeNormalize(outward(normal, position, fragment));
  }

  // Applies the material's alpha mode, and returns the alpha to write.
  Float coverage(const Float& alpha, Fragment& fragment) const {
    if (material().alphaMode == AlphaMode::Mask) fragment.discard(alpha < material().alphaCutoff);
    return material().alphaMode == AlphaMode::Blend ? alpha : 1;
  }

  // A blended surface counts as hit where it gives at least half of the colour.
  void writeData(const Fragment& fragment, const Vec3& position, const Vec3& normal,
                 const Float& alpha) const {
    const Mask hit = alpha >= 0.5F;
    fragment.write(kDistancePlane, -dot(position, pass->backward), hit);
    fragment.write(kNodePlane, Int(item->node + 1), hit);
    fragment.write(kNormalPlane, normal.x, hit);
    fragment.write(kNormalPlane + 1, normal.y, hit);
    fragment.write(kNormalPlane + 2, normal.z, hit);
  }

  const Pass* pass;
  const Item* item;
  const Surface* drawn;  // The item's, kept here so that fragments need not fetch the item.
  glm::vec3 origin;
};

// One triangle that covers the picture at the far plane, and the direction that each pixel looks in.
struct Backdrop {
  const Pass* pass;

  struct Varyings {
    Vec3 direction;
  };

  Vec4 vertex(Vec2 corner, Varyings& out) const {
    const Vec4 clip(corner, 1, 1);
    out.direction = (pass->clipToSky * clip).xyz();
    return clip;
  }
};

template <class Shader>
void drawBackdrop(Frame& frame, const Shader& shader) {
  static constexpr std::array<float, 6> kCorners{-1, -1, 3, -1, -1, 3};
  frame.label("sky");
  frame.draw(
      {.attributes = {Attribute(kCorners, {.components = 2})}}, shader,
      {.interpolation = Interpolation::Affine, .depth = {.compare = Compare::LessEqual, .write = false}});
}

RASTRUM_WIDE_END
}  // namespace rastrum
