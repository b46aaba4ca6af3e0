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

  Vec4 unlit(const Vec3& color, const Float& alpha) const {
    return {encodeSrgb(color * (pass->keepsLight ? 1 / kBehindRange : 1)), alpha};
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    const MaterialReader reader(*this, in);
    if (!needsNormal()) {
      const Vec4 base = reader.baseColor();
      return unlit(base.rgb(), coverage(base.w, fragment));
    }

    // These go first: their square roots are slow, and can finish while the textures are being fetched.
    Shaded at(*this, reader, fragment, in.position);
    at.surfaceNormal = visibleNormal(in.normal, in.position, fragment);
    const Vec4 base = inspect("base colour", reader.baseColor());
    const Float alpha = coverage(base.w, fragment);
    if (fragment.isAllDiscarded()) return base;

    const MaterialReader::SurfaceTexels texels = reader.surfaceTexels();
    at.normal =
        inspect("unit normal", reader.mappedNormal(maps().normal, texels.normal, at.surfaceNormal, fragment));
    if (pass->writesData) writeData(fragment, in.position, at.normal, alpha);
    if (!isLit()) return unlit(base.rgb(), alpha);

    at.nv = clamp(dot(at.normal, at.view), 1e-4F, 1);
    at.ambient = maps().occlusion ? mix(1, texels.occlusion, maps().occlusion.scale) : 1;
    if (pass->shadows != nullptr)
      at.ambient *= lightPastShadows(*pass->shadows, in.position, at.surfaceNormal);

    Vec3 light = shadeBase(at, reader.baseLayer(base.rgb(), texels));
    if (material().sheen.color != glm::vec3(0)) light = addSheen(at, light);
    if (material().emissive != glm::vec3(0))
      light += reader.read(maps().emissive).rgb() * (material().emissive * material().emissiveStrength);
    if (material().clearcoat.factor > 0) light = addClearcoat(at, light);
    return {encode(*pass, inspect("linear light", light)), alpha};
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
