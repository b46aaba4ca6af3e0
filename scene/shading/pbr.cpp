// The default look: glTF's metallic-roughness material, computed in linear light and then tone mapped.
// Its branches are on the material, the same for all lanes, so a feature that is not used costs nothing.
#include "scene/shading/pbr_layers.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Light as the pass stores it.
RASTRUM_INLINE Vec3 encode(const Pass& pass, const Vec3& light) {
  const Vec3 exposed = light * pass.prepared->look.exposure;
  return encodeSrgb(pass.keepsLight ? exposed * (1 / kBehindRange) : toneMap(exposed));
}

struct Pbr : SurfaceShader {
  using SurfaceShader::SurfaceShader;
  using Varyings = PbrVaryings;

  bool isLit() const { return !material().unlit && surface().canBeLit(); }
  bool needsNormal() const { return isLit() || pass->writesData; }
  bool needsTangent() const {
    return surface().hasTangents &&
           (maps().normal || maps().clearcoatNormal || material().anisotropy.strength > 0);
  }

  std::array<bool, 6> usedVaryings() const {
    return {needsNormal(),
            needsNormal() && surface().hasNormals,
            maps().uvSets[0] >= 0 || material().anisotropy.strength > 0,
            surface().hasColors,
            needsTangent(),
            maps().uvSets[1] >= 0};
  }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Vec2 secondUv, Vec4 tangent,
              Varyings& out) const {
    out.uv = uv;
    out.secondUv = secondUv;
    if (surface().hasNormals) out.normal = safeNormalize(item->normalMatrix * normal);
    if (surface().hasColors)
      out.color = surface().primitive->colorsAreSrgb ? Vec4(decodeSrgb(color.rgb()), color.w) : color;
    if (needsTangent())
      out.tangent = {safeNormalize(item->linear * tangent.xyz()), item->mirrored ? -tangent.w : tangent.w};
    return toClip(out.position = fromEye(position));
  }

  // The fragment shader goes in steps, each of which is a short loop over a batch.

  struct Basics {
    Vec4 color;  // With the alpha to write.
    Vec3 view, surfaceNormal;
  };

  Basics readBasics(const Varyings& in, Fragment& fragment) const {
    const Vec4 base = MaterialReader(*this, in).baseColor(), color(base.rgb(), coverage(base.w, fragment));
    if (!needsNormal()) return {color, Vec3(0), Vec3(0)};
    return {color, towardsEye(in.position), visibleNormal(in.normal, in.position, fragment)};
  }

  Finish readFinish(const Varyings& in, const Basics& basics, const Fragment& fragment) const {
    if (!needsNormal() || fragment.isAllDiscarded()) return {};
    Finish finish = MaterialReader(*this, in).finish(basics.surfaceNormal, fragment);
    if (pass->shadows != nullptr)
      finish.ambient *= lightPastShadows(*pass->shadows, in.position, basics.surfaceNormal);
    if (pass->writesData) writeData(fragment, in.position, finish.normal, basics.color.w);
    return finish;
  }

  bool isDone(const Fragment& fragment) const { return !isLit() || fragment.isAllDiscarded(); }

  RASTRUM_INLINE Shaded shaded(const MaterialReader& reader, const Varyings& in, const Basics& basics,
                               const Finish& finish, const Fragment& fragment) const {
    return {*this,         *pass,         reader, fragment, in.position, basics.view, basics.surfaceNormal,
            finish.normal, finish.ambient};
  }

  struct Reflection {
    Vec3 ray;
    Vec2 inAlbedo;
  };

  Reflection reflectView(const Varyings& in, const Basics& basics, const Finish& finish,
                         const Fragment& fragment) const {
    if (isDone(fragment)) return {};
    const MaterialReader reader(*this, in);
    const Shaded at = shaded(reader, in, basics, finish, fragment);
    const Vec3 normal = material().anisotropy.strength > 0
                            ? normalAcrossGrain(at, readGrain(at), finish.roughness)
                            : finish.normal;
    return {reflect(-at.view, normal), albedoCoordinates(at.nv, finish.roughness)};
  }

  Surroundings lookAround(const Finish& finish, const Reflection& reflection,
                          const Fragment& fragment) const {
    if (isDone(fragment)) return {};
    const Float broad = broadShare(finish);
    Vec3 reflected(0);
    if (any(broad < 1)) reflected = reflectedLight(*pass, reflection.ray, finish.roughness) * (1 - broad);
    if (any(broad > 0)) reflected += broadReflection(*pass, reflection.ray, finish.roughness) * broad;
    return {broadLight(*pass, finish.normal) * finish.ambient, reflected * finish.ambient};
  }

  // In linear light.
  Vec3 sumLayers(const Varyings& in, const Basics& basics, const Finish& finish, const Reflection& reflection,
                 const Surroundings& around, const Fragment& fragment) const {
    if (isDone(fragment)) return basics.color.rgb();
    const Vec3 albedo = albedoAt(*pass, reflection.inAlbedo);
    const MaterialReader reader(*this, in);
    const Shaded at = shaded(reader, in, basics, finish, fragment);
    Vec3 light = shadeBase(at, reader.baseLayer(basics.color.rgb(), finish), around, albedo);
    if (material().sheen.color != glm::vec3(0)) light = addSheen(at, light);
    if (material().emissive != glm::vec3(0))
      light += reader.read(maps().emissive).rgb() * (material().emissive * material().emissiveStrength);
    if (material().clearcoat.factor > 0) light = addClearcoat(at, light);
    return light;
  }

  static constexpr std::tuple kSteps{&Pbr::readBasics, &Pbr::readFinish, &Pbr::reflectView, &Pbr::lookAround,
                                     &Pbr::sumLayers};

  Vec4 fragment(const Basics& basics, const Finish& finish, const Reflection& reflection,
                const Surroundings& around, const Vec3& light) const {
    if (isInspected()) {
      inspect("base colour", basics.color);
      if (isLit()) inspectLighting(basics, finish, reflection, around, light);
    }
    return {isLit() ? encode(*pass, light) : encodeSrgb(light * (pass->keepsLight ? 1 / kBehindRange : 1)),
            basics.color.w};
  }

  static void inspectLighting(const Basics& basics, const Finish& finish, const Reflection& reflection,
                              const Surroundings& around, const Vec3& light) {
    inspect("to eye", basics.view);
    inspect("unit normal", finish.normal);
    inspect("metallic", finish.metallic);
    inspect("roughness", finish.roughness);
    inspect("diffuse light", around.diffuse);
    inspect("reflected ray", reflection.ray);
    inspect("reflected light", around.reflected);
    inspect("linear light", light);
  }
};

// What glass sees where no model is behind it: the sky, or else the light that would tone map to the
// background.
struct LightBehind : Backdrop {
  Vec4 fragment(const Varyings& in) const {
    const Look& look = pass->prepared->look;
    if (look.sky) return {encode(*pass, environmentLight(*pass, in.direction, 0)), 1};
    const Vec3 color = decodeSrgb(glm::vec3(look.background));
    const Float darkest = min(min(color.x, color.y), min(color.z, kDielectricReflectance));
    return {encodeSrgb((color - darkest + 2 * sqrt(darkest * kDielectricReflectance)) * (1 / kBehindRange)),
            1};
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawPbr<kSimd>(Frame& frame, const Pass& pass, const Item& item, const DrawState& state) {
  frame.draw(*item.geometry, Pbr(pass, item), state);
}

template <>
void drawLightBehind<kSimd>(Frame& frame, const Pass& pass) {
  drawBackdrop(frame, LightBehind{{&pass}});
}

}  // namespace rastrum
