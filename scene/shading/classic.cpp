// Unlit, Lambert, Phong and mirror shading. As in a first graphics course, they compute on stored values:
// no sRGB, no tone mapping, and one fixed light.
#include <glm/geometric.hpp>

#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct Unlit : SurfaceShader {
  using SurfaceShader::SurfaceShader;

  struct Varyings {
    Vec3 position, normal;
    Vec4 color;
    Vec2 uv;
  };

  Shading shading() const { return surface().canBeLit() ? pass->prepared->settings.shading : Shading::Unlit; }
  bool needsNormal() const { return shading() != Shading::Unlit || pass->writesData; }

  bool needsQuads() const {
    return maps().baseColor || shading() == Shading::Mirror || (hasFlatFaces() && needsNormal());
  }

  std::array<bool, 4> usedVaryings() const {
    const bool needsEye = shading() == Shading::Phong || shading() == Shading::Mirror;
    return {needsEye || pass->writesData || (needsNormal() && !surface().hasNormals),
            needsNormal() && surface().hasNormals, surface().hasColors, bool(maps().baseColor)};
  }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Varyings& out) const {
    if (needsNormal()) out.normal = worldNormal(normal, fromEye(position));
    if (surface().hasColors) out.color = color * factor;
    if (maps().baseColor) out.uv = mapCoordinates(maps().baseColor, uv);
    return toClip(out.position = fromEye(position));
  }

  // The base colour, with the alpha to write.
  RASTRUM_INLINE Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    const Vec4 base = baseColor(in);
    const Float alpha = coverage(base.w, fragment);
    if (pass->writesData) [[unlikely]]
      writeData(fragment, in.position, visibleNormal(in.normal, in.position, fragment));
    return {base.rgb(), alpha};
  }

  RASTRUM_INLINE Vec4 baseColor(const Varyings& in) const {
    if (!maps().baseColor) return surface().hasColors ? in.color : Vec4(factor);
    const Vec4 texel = texture(maps().baseColor.sampler, in.uv);
    return surface().hasColors ? texel * in.color : texel * factor;
  }

  glm::vec4 factor{material().storedColor.value_or(material().baseColor), material().baseColor.a};
};

// Lighting is a chain of slow square roots and divisions, so it goes in short steps: see raster/shader.h.
struct Lambert : Unlit {
  using Unlit::Unlit;

  // The cosine between the normal and the light.
  Float facing(const Varyings& in, const Fragment& fragment) const {
    const Vec3 normal = outward(in.normal, in.position, fragment);
    return dot(normal, kClassicLight) / sqrt(squaredLength(normal));
  }

  static constexpr std::tuple kSteps{&Lambert::facing};

  static Float diffuse(const Float& facing) { return 0.25F + 0.75F * max(facing, 0); }

  RASTRUM_INLINE Vec4 fragment(const Varyings& in, const Float& facing, Fragment& fragment) const {
    if (isInspected()) {
      inspect("unit normal", visibleNormal(in.normal, in.position, fragment));
      inspect("to light", Vec3(kClassicLight));
      inspect("diffuse", diffuse(facing));
    }
    const Vec4 base = Unlit::fragment(in, fragment);
    return {base.rgb() * diffuse(facing), base.w};
  }
};

struct Phong : Lambert {
  using Lambert::Lambert;

  // Dot products of the normal, the light's unit vector and the ray to the eye, and what makes the normal's
  // length 1.
  struct Products {
    Float normalLight, normalEye, lightEye, normalScale, eyeLength;
  };

  Products measure(const Varyings& in, const Fragment& fragment) const {
    const Vec3 normal = outward(in.normal, in.position, fragment);
    const Float normalScale = inversesqrt(squaredLength(normal)), normalLight = dot(normal, kClassicLight);
    const Vec3 toEye = rayToEye(in.position);
    return {normalLight, dot(normal, toEye), dot(toEye, kClassicLight), normalScale, length(toEye)};
  }

  struct Light {
    Float facing, highlight;
  };

  // The highlight is the cosine between the normal and the half vector, to the 32nd power. That is the 16th
  // of its square, which needs no root. The floor keeps the power out of the denormal range, where some CPUs
  // are very slow.
  static Light light(const Products& p) {
    // The half vector is the ray to the eye, plus the light's at the same length.
    const Float towardsHalf = max(p.normalEye + p.normalLight * p.eyeLength, 0) * p.normalScale;
    const Float squaredHalf = 2 * p.eyeLength * (p.eyeLength + p.lightEye);
    return {p.normalLight * p.normalScale,
            pow<16>(clamp(towardsHalf * towardsHalf / squaredHalf, 1.0F / 64, 1))};
  }

  static constexpr std::tuple kSteps{&Phong::measure, &Phong::light};

  Vec4 fragment(const Varyings& in, const Light& light, Fragment& fragment) const {
    inspect("highlight", 0.4F * light.highlight);
    const Vec4 matte = Lambert::fragment(in, light.facing, fragment);
    return {matte.rgb() + 0.4F * light.highlight, matte.w};
  }
};

struct Mirror : Unlit {
  using Unlit::Unlit;

  // reflect(), for a normal of any length.
  Vec3 reflectedRay(const Varyings& in, const Fragment& fragment) const {
    const Vec3 normal = outward(in.normal, in.position, fragment), toEye = rayToEye(in.position);
    return inSkyAxes(*pass, normal * (2 * dot(normal, toEye) / squaredLength(normal)) - toEye);
  }

  static constexpr std::tuple kSteps{&Mirror::reflectedRay};

  Vec4 fragment(const Varyings& in, const Vec3& ray, Fragment& fragment) const {
    if (isInspected()) {
      inspect("unit normal", visibleNormal(in.normal, in.position, fragment));
      inspect("reflected ray", ray);
    }
    const Float alpha = Unlit::fragment(in, fragment).w;
    return {texture(sky, ray).rgb(), alpha};
  }

  CubeSampler sky{*pass->prepared->displaySky};
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawClassic<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item,
                        const DrawState& state) {
  switch (Unlit(pass, item).shading()) {
    case Shading::Unlit: return frame.draw(*item.geometry, Unlit(pass, item), state);
    case Shading::Mirror: return frame.draw(*item.geometry, Mirror(pass, item), state);
    case Shading::Lambert: return frame.draw(*item.geometry, Lambert(pass, item), state);
    default: return frame.draw(*item.geometry, Phong(pass, item), state);
  }
}

}  // namespace rastrum
