#include "scene/shading/color.h"
#include "scene/shading/surface_shader.h"
#include "scene/shadows/casters.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Caster : SurfaceShader {
  // A surface that stops this much of the light counts as opaque.
  static constexpr float kOpaque = 0.9F;

  CasterUniforms map;

  struct Varyings {
    Vec3 position, normal;
    Vec2 uv;
    Float alpha;
  };

  bool hasAlpha() const { return material().alphaMode != AlphaMode::Opaque; }
  bool hasHoles() const { return hasAlpha() || material().transmission.factor > 0; }
  bool takesOpacity() const { return map.casting == Casting::Glass || map.casting == Casting::Contact; }
  bool needsNormal() const { return map.casting == Casting::Occluders || map.casting == Casting::Glass; }

  bool discards() const { return hasHoles() && !takesOpacity(); }
  bool needsQuads() const { return hasHoles() || (needsNormal() && hasFlatFaces()); }
  std::array<bool, 4> usedVaryings() const {
    return {true, needsNormal() && surface().hasNormals, hasHoles(), hasAlpha()};
  }

  Float pointSize(Vec3 position, Vec3, Vec4, Vec2) const { return sizeOfPoint(position); }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Varyings& out) const {
    out.position = fromEye(position);
    if (needsNormal()) out.normal = worldNormal(normal, out.position);
    out.uv = uv;
    out.alpha = (surface().hasColors ? color.w : 1) * material().baseColor.a;
    return toClip(out.position);
  }

  // Only the first UV set is at hand.
  static Vec4 read(const Map& from, const Vec2& uv) {
    return from && from.uvSlot == 0 ? texture(from.sampler, mapCoordinates(from, uv)) : Vec4(1);
  }

  // The share of light that it stops. Glass turns more of it aside where it is slanted, and so has a dark
  // rim.
  Float opacity(const Varyings& in, const Float& facing) const {
    if (!hasHoles()) return 1;
    const Vec4 texel = read(maps().baseColor, in.uv);
    Float alpha = hasAlpha() ? in.alpha * texel.w : 1;
    if (material().alphaMode == AlphaMode::Mask) alpha = step(material().alphaCutoff, alpha);
    if (material().transmission.factor == 0) return alpha;
    const Vec3 tint = texel.rgb() * glm::vec3(material().baseColor);
    const Float passed = mix(0.1F, 0.7F, facing) * mix(0.25F, 1, (tint.x + tint.y + tint.z) * (1.0F / 3));
    return alpha * (1 - passed * read(maps().transmission, in.uv).x * material().transmission.factor);
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    const Vec3 normal =
        needsNormal() ? map.toViewAxes * visibleNormal(in.normal, in.position, fragment) : Vec3(0, 0, 1);
    const Float stopped = opacity(in, abs(normal.z));
    if (discards()) fragment.discard(stopped < kOpaque);
    if (map.casting == Casting::Occluders) {
      fragment.write(1, -dot(in.position, pass->backward));
      return {normal * 0.5F + 0.5F, 1};
    }
    const Float height = saturate(dot(Vec4(in.position, 1), map.heightPlane));
    if (map.casting == Casting::Contact) return saturate(1 - Vec4(height) / kContactHeights) * stopped;
    if (map.casting != Casting::Glass) return {1, height, 0, 0};
    const Float glass = select(stopped < kOpaque, stopped, 0.0F);
    return {0, 0, glass, glass * height};
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawCaster<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state,
                       const CasterUniforms& uniforms) {
  frame.draw(*item.geometry, Caster{{pass, item}, uniforms}, state);
}

}  // namespace rastrum
