// What every shader of a model's surfaces has in common.
#pragma once

#include "raster/shader.h"
#include "scene/shading/pass_uniforms.h"
#include "scene/surface_images.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Never zero, so that it can be divided by.
RASTRUM_INLINE Float squaredLength(const Vec3& v) { return max(dot(v, v), 1e-36F); }
RASTRUM_INLINE Vec3 safeNormalize(const Vec3& v) { return v * inversesqrt(squaredLength(v)); }

inline Vec2 mapCoordinates(const Map& map, const Vec2& uv) {
  if (!map.transformsUv) return uv;
  return map.uvTransform[0] * Vec2(uv.x) + map.uvTransform[1] * Vec2(uv.y) + map.uvTransform[2];
}

inline Vec3 inSkyAxes(const PassUniforms& pass, const Vec3& direction) {
  return pass.turnsSky ? pass.worldToSky * direction : direction;
}

struct SurfaceShader {
  // A blended surface counts as hit where it gives at least half of the colour.
  static constexpr float kHitAlpha = 0.5F;

  SurfaceShader(const PassUniforms& pass, const DrawItem& item)
      : pass(&pass), item(&item), drawn(item.surface), origin(item.origin - pass.eye) {}

  const Surface& surface() const { return *drawn; }
  const Material& material() const { return *surface().material; }
  const MaterialMaps& maps() const { return *surface().maps; }

  bool discards() const { return material().alphaMode == AlphaMode::Mask || pass->keepsOnlyHits; }

  // In pixels where w is 1, or 0 if the draw's own size holds.
  float pointDiameter() const {
    return surface().pointDiameter * pass->pointScale * glm::length(item->linear[0]);
  }

  Float sizeOfPoint(const Vec3& modelPosition) const {
    constexpr float kWidestPoint = 64;
    if (surface().pointDiameter == 0) return pass->pixelWidth;
    return clamp(pointDiameter() / toClip(fromEye(modelPosition)).w, pass->pixelWidth,
                 kWidestPoint * pass->pixelWidth);
  }

  bool hasFlatFaces() const { return surface().isTriangles && !surface().hasNormals; }

  Vec3 fromEye(const Vec3& modelPosition) const { return item->linear * modelPosition + origin; }
  RASTRUM_INLINE Vec4 toClip(const Vec3& position) const { return transformPoint(pass->toClip, position); }
  Vec3 rayToEye(const Vec3& position) const { return pass->orthographic ? Vec3(pass->backward) : -position; }
  Vec3 towardsEye(const Vec3& position) const { return normalize(rayToEye(position)); }

  // A vertex's normal in the world, of any length. A point has no back to cull, so it shows its lit side. One
  // without a normal among those with them faces the eye, as does such an end of a line.
  RASTRUM_INLINE Vec3 worldNormal(const Vec3& modelNormal, const Vec3& position) const {
    const Vec3 normal = item->normalMatrix * modelNormal;
    if (surface().isTriangles) return normal;
    const Vec3 toEye = safeNormalize(rayToEye(position));
    const bool turns = surface().geometry.topology == Topology::Points;
    return select(dot(normal, normal) > 0, turns ? select(dot(normal, toEye) < 0, -normal, normal) : normal,
                  toEye);
  }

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
    if (pass->keepsOnlyHits) fragment.discard(!(alpha >= kHitAlpha));
    return material().alphaMode == AlphaMode::Blend ? alpha : 1;
  }

  void writePlace(const Fragment& fragment, const Vec3& position) const {
    fragment.write(kDistanceAttachment, -dot(position, pass->backward));
    fragment.write(kIdAttachment, Int(item->id));
  }

  void writeData(const Fragment& fragment, const Vec3& position, const Vec3& normal) const {
    writePlace(fragment, position);
    // Where opposite normals cancel, or a face is seen edge on, no direction is left.
    fragment.write(kNormalAttachment,
                   select(abs(dot(normal, normal) - 1) < 0.5F, normal, Vec3(pass->backward)));
  }

  const PassUniforms* pass;
  const DrawItem* item;
  const Surface* drawn;  // The item's, kept here so that fragments need not fetch the item.
  glm::vec3 origin;
};

// One triangle that covers the picture at the far plane, and the direction that each pixel looks in.
struct FullScreenTriangle {
  const PassUniforms* pass;

  struct Varyings {
    Vec3 direction;
  };

  Vec4 vertex(Vec2 corner, Varyings& out) const {
    out.direction = (pass->clipToSky * Vec4(corner, 1, 1)).xyz();
    return {corner, 0, 1};
  }
};

inline Geometry wholePicture() {
  static constexpr std::array<float, 6> kCorners{-1, -1, 3, -1, -1, 3};
  return {.attributes = {Attribute(kCorners, {.components = 2})}};
}

// A sky is stored as it is shown, and needs no encoding. It leaves the attachments of SurfaceImages alone.
template <class Shader>
void drawBackdrop(Frame& frame, const Shader& shader) {
  static constexpr std::array<AttachmentState, 1> kFirst{};
  frame.label("sky");
  frame.draw(wholePicture(), shader,
             {.clipDepth = ClipDepth::ZeroToW,
              .interpolation = Interpolation::Affine,
              .depth = kAsNearShows,
              .colorMask = glm::bvec4(false),
              .attachments = kFirst,
              .encodesSrgb = false});
}

RASTRUM_WIDE_END
}  // namespace rastrum
