// The default shading: glTF's metallic-roughness material, computed in linear light and then tone mapped.
// Its branches are on the material, the same for all lanes, so a feature that is not used costs nothing.
#include "scene/shading/pbr_layers.h"
#include "scene/shading/punctual_lights.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Light as the pass takes it: linear, from 0 to 1. What has overflowed is white, and what is no number black.
RASTRUM_INLINE Vec3 forDisplay(const PassUniforms& pass, const Vec3& light) {
  const Vec3 exposed = clamp(light * pass.exposure, 0, 1e30F);
  return pass.keepsLight ? exposed * (1 / kBehindRange) : toneMap(exposed);
}

// Glass as a colour with premultiplied alpha. One alpha cannot tint what the picture is later put on, so the
// tint goes into the colour, as it would look on white. Alpha also rises to carry a highlight.
inline Vec4 withSeeThrough(const PassUniforms& pass, const Vec3& shown, const Vec3& seeThrough) {
  const Vec3 share = saturate(seeThrough);
  const Vec3 color = shown + (share - smallest(share)) * (pass.keepsLight ? 1 / kBehindRange : 1);
  return {color, max(1 - smallest(share), min(largest(color), 1))};
}

// A material without extensions or emission.
bool isCoreMaterial(const Material& material) {
  const Specular& specular = material.specular;
  return !material.specularGlossiness && material.ior == 1.5F && specular.factor == 1 &&
         specular.color == glm::vec3(1) && !specular.texture && !specular.colorTexture &&
         material.iridescence.factor == 0 && material.transmission.factor == 0 &&
         material.diffuseTransmission.factor == 0 && material.sheen.color == glm::vec3(0) &&
         material.clearcoat.factor == 0 && material.emissive == glm::vec3(0);
}

// Some extensions let a surface reflect as much as a metal does, with no metalness.
bool mayShineLikeMetal(const Material& material) {
  const glm::vec3 reflectance = headOnReflectance(material);
  return material.specularGlossiness || std::max({reflectance.r, reflectance.g, reflectance.b}) > 0.1F;
}

// For KHR_materials_unlit, and for points and lines without normals, which also emit.
struct UnlitPbr : SurfaceShader {
  using SurfaceShader::SurfaceShader;
  using Varyings = PbrVaryings;

  bool isLit() const { return !material().unlit && surface().canBeLit(); }
  bool needsNormal() const { return isLit() || pass->writesData; }
  bool needsTangent() const {
    return surface().hasTangents &&
           (maps().normal || maps().clearcoatNormal || material().anisotropy.strength > 0);
  }

  bool discards() const { return SurfaceShader::discards() || isDisc; }
  bool needsQuads() const {
    return maps().uvSets[0] >= 0 || (hasFlatFaces() && needsNormal()) || filtersHighlights(*this) || isDisc;
  }

  // A square is faster, and looks the same up to two pixels.
  bool hasWidePoints() const {
    if (surface().geometry.topology != Topology::Points || pass->writesData) return false;
    if (const auto& size = pass->prepared->settings.pointSize) return *size > 2;
    const glm::dvec3 forward = -pass->backward;
    const double nearest =
        glm::dot(item->centre - pass->eye, forward) - glm::dot(item->halfSize, glm::abs(forward));
    return pointDiameter() > 2 * pass->pixelWidth * (pass->orthographic ? 1 : nearest);
  }

  bool hasSmoothCutOut() const {
    return material().alphaMode == AlphaMode::Mask && maps().baseColor && material().alphaCutoff > 0;
  }

  // Glass has a use of its own for alpha.
  bool coversByAlpha() const {
    return pass->coversByAlpha && (isDisc || hasSmoothCutOut()) && material().alphaMode != AlphaMode::Blend &&
           material().transmission.factor == 0;
  }

  // As coverage(), with round points. An edge becomes a ramp one pixel wide, for alpha to coverage.
  Float smoothCoverage(const Float& alpha, Fragment& fragment) const {
    const auto ramp = [](const Float& inside) {
      return saturate(inside / max(fwidth(inside), 1e-6F) + 0.5F);
    };
    Float covered = coversByAlpha() && hasSmoothCutOut() ? ramp(alpha - material().alphaCutoff + 1e-6F)
                                                         : coverage(alpha, fragment);
    if (isDisc) {
      const Vec2 offCentre = fragment.pointCoord() - 0.5F;
      const Float pixel = dFdx(offCentre.x);
      const Float disc = select(pixel < 0.5F, saturate((0.5F - length(offCentre)) / pixel + 0.5F), 1.0F);
      fragment.discard(disc < (coversByAlpha() ? 0.1F : 0.5F));
      if (coversByAlpha()) covered *= disc;
    }
    return covered;
  }

  Float pointSize(Vec3 position, Vec3, Vec4, Vec2, Vec2, Vec2, Vec2, Vec4) const {
    return sizeOfPoint(position);
  }

  std::array<bool, 8> usedVaryings() const {
    return {needsNormal(),         needsNormal() && surface().hasNormals,
            maps().uvSets[0] >= 0, surface().hasColors,
            needsTangent(),        maps().uvSets[1] >= 0,
            maps().uvSets[2] >= 0, maps().uvSets[3] >= 0};
  }

  Vec4 vertex(Vec3 position, Vec3 normal, Vec4 color, Vec2 uv, Vec2 secondUv, Vec2 thirdUv, Vec2 fourthUv,
              Vec4 tangent, Varyings& out) const {
    out.uv = uv;
    out.secondUv = secondUv;
    out.thirdUv = thirdUv;
    out.fourthUv = fourthUv;
    out.position = fromEye(position);
    if (surface().hasNormals) out.normal = safeNormalize(worldNormal(normal, out.position));
    if (surface().hasColors)
      out.color = surface().primitive->colorsAreSrgb ? Vec4(decodeSrgb(color.rgb()), color.w) : color;
    if (needsTangent())
      out.tangent = {safeNormalize(item->linear * tangent.xyz()), item->mirrored ? -tangent.w : tangent.w};
    return toClip(out.position);
  }

  Vec4 fragment(const Varyings& in, Fragment& fragment) const {
    const MaterialReader reader(*this, in);
    const Vec4 base = inspect("base colour", reader.baseColor());
    const Vec3 color = material().unlit ? base.rgb() : base.rgb() + reader.emission();
    const Float alpha = smoothCoverage(base.w, fragment);
    if (pass->writesData) writeData(fragment, in.position, visibleNormal(in.normal, in.position, fragment));
    return {color * (pass->keepsLight ? 1 / kBehindRange : 1), alpha};
  }

  bool isDisc = hasWidePoints();
};

// The fragment shader goes in steps, each of which is a short loop over a batch.
struct Pbr : UnlitPbr {
  using UnlitPbr::UnlitPbr;

  struct ShadingInputs {
    Vec4 color;  // With the alpha to write.
    Vec3 view, surfaceNormal;
  };

  ShadingInputs readInputs(const Varyings& in, Fragment& fragment) const {
    const Vec4 base = MaterialReader(*this, in).baseColor(),
               color(base.rgb(), smoothCoverage(base.w, fragment));
    return {color, towardsEye(in.position), visibleNormal(in.normal, in.position, fragment)};
  }

  SurfaceDetail readDetail(const Varyings& in, const ShadingInputs& inputs, const Fragment& fragment) const {
    return MaterialReader(*this, in).detail(inputs.surfaceNormal, fragment);
  }

  // The share of the environment's light that the scene lets through.
  struct Ambient {
    Float share;
  };

  Ambient occlude(const Varyings& in, const ShadingInputs& inputs, const SurfaceDetail& detail) const {
    Float share = detail.ambient;
    if (pass->occlusion != nullptr && surface().isTriangles && material().transmission.factor == 0) {
      Float open = lightPastOccluders(*pass->occlusion, in.position, inputs.surfaceNormal, inputs.view,
                                      pass->backward);
      // Where it can be seen through, the map holds what is behind it.
      if (material().alphaMode == AlphaMode::Blend) open = mix(1, open, smoothstep(0.7F, 1, inputs.color.w));
      // A material's occlusion texture tells of the same creases, so only the darker of the two counts.
      share = min(share, open);
    }
    if (pass->shadows != nullptr)
      share *= lightPastKeyShadow(*pass->shadows, in.position, inputs.surfaceNormal);
    return {share * pass->environmentIntensity};
  }

  struct Reflection {
    Vec3 normal, ray;
    Vec2 inAlbedo;
    Float ambient;
  };

  Reflection reflectView(const Varyings& in, const ShadingInputs& inputs, const SurfaceDetail& detail,
                         const Ambient& ambient, const Fragment& fragment) const {
    const Vec3 normal = detail.bump * detail.bumpScale;
    const Float nv = dot(normal, inputs.view);
    Reflection out{normal, normal * (2 * nv) - inputs.view, albedoCoordinates(nv, detail.roughness),
                   ambient.share};
    if (pass->writesData) writeData(fragment, in.position, out.normal);
    if (material().anisotropy.strength > 0) {
      const MaterialReader reader(*this, in);
      const ShadingPoint at = shaded(reader, in, inputs, out, fragment);
      out.ray = reflect(-at.view, anisotropicBentNormal(at, readAnisotropy(at), detail.roughness));
    }
    return out;
  }

  RASTRUM_INLINE ShadingPoint shaded(const MaterialReader& reader, const Varyings& in,
                                     const ShadingInputs& inputs, const Reflection& reflection,
                                     const Fragment& fragment) const {
    return {*this,
            *pass,
            reader,
            fragment,
            in.position,
            inputs.view,
            inputs.surfaceNormal,
            reflection.normal,
            reflection.ambient};
  }

  struct Diffuse {
    Vec3 light;
  };

  Diffuse diffuse(const Reflection& reflection) const {
    return {broadLight(*pass, reflection.normal) * reflection.ambient};
  }

  struct IndirectSpecular {
    Vec3 light;
  };

  IndirectSpecular specular(const SurfaceDetail& detail, const Reflection& reflection) const {
    if (!isPlain && mayShineLikeMetal(material()))
      return {reflectedLight(*pass, reflection.ray, detail.roughness) * reflection.ambient};
    return {reflectedByBase(*pass, reflection.ray, detail) * reflection.ambient};
  }

  Radiance sumLayers(const Varyings& in, const ShadingInputs& inputs, const SurfaceDetail& detail,
                     const Reflection& reflection, const Diffuse& diffuse, const IndirectSpecular& specular,
                     const Fragment& fragment) const {
    const Vec3 albedo = albedoAt(*pass, reflection.inAlbedo);
    if (isPlain)
      return {shadePlainBase(inputs.color.rgb(), detail, {diffuse.light, specular.light}, albedo), Vec3(0)};
    const MaterialReader reader(*this, in);
    return shadeLayers(shaded(reader, in, inputs, reflection, fragment), inputs.color.rgb(), detail,
                       {diffuse.light, specular.light}, Vec3(albedo));
  }

  static constexpr std::tuple kSteps{&Pbr::readInputs, &Pbr::readDetail, &Pbr::occlude,  &Pbr::reflectView,
                                     &Pbr::diffuse,    &Pbr::specular,   &Pbr::sumLayers};

  Vec4 fragment(const ShadingInputs& inputs, const SurfaceDetail& detail, const Reflection& reflection,
                const Diffuse& diffuse, const IndirectSpecular& specular, const Radiance& outgoing) const {
    if (isInspected()) {
      inspect("base colour", inputs.color);
      inspect("to eye", inputs.view);
      inspect("unit normal", reflection.normal);
      inspect("metallic", detail.metallic);
      inspect("roughness", detail.roughness);
      inspect("ambient share", reflection.ambient);
      inspect("diffuse light", diffuse.light);
      inspect("reflected ray", reflection.ray);
      inspect("reflected light", specular.light);
      inspect("linear light", outgoing.light);
    }
    const Vec3 shown = forDisplay(*pass, outgoing.light);
    if (!pass->behind || material().transmission.factor == 0) return {shown, inputs.color.w};
    const Vec4 glass = withSeeThrough(*pass, shown, outgoing.seeThrough);
    return material().alphaMode == AlphaMode::Blend
               ? Vec4(glass.rgb() / max(glass.w, 1e-6F), glass.w * inputs.color.w)
               : glass;
  }

  bool isPlain = pass->punctualLights.empty() && isCoreMaterial(material());
};

// What glass sees where no model is behind it: the sky, or else the light that would tone map to the
// background.
struct LightBehind : FullScreenTriangle {
  Vec4 fragment(const Varyings& in) const {
    if (pass->prepared->settings.showsSky())
      return {forDisplay(*pass, environmentLight(*pass, in.direction, 0)), 1};
    const Vec3 color = glm::vec3(background);
    const Float darkest = min(smallest(color), kDielectricReflectance);
    return {(color - darkest + 2 * sqrt(darkest * kDielectricReflectance)) * (1 / kBehindRange),
            background.a};
  }

  glm::vec4 background;
};

float matteLight(std::span<const PunctualLight> punctualLights, const SurfacePoint& point) {
  const Material& material = *point.surface->material;
  Vec3 sum(0);
  for (const PunctualLight& source : punctualLights) {
    const ArrivingLight light = incidentLight(source, point.position);
    const Float nl = dot(light.direction, point.normal);
    sum += light.color * (material.doubleSided ? abs(nl) : max(nl, 0));
  }
  if (const Map& map = point.surface->maps->baseColor)
    sum *= textureLod(map.sampler, mapCoordinates(map, point.uv), 0).rgb();
  return lanes(largest(sum * glm::vec3(material.baseColor)))[0] / kPi;
}

}  // namespace
RASTRUM_WIDE_END

template <>
float meterPunctualLights<kSimd>(std::span<const PunctualLight> punctualLights, const SurfacePoint& point) {
  return matteLight(punctualLights, point);
}

template <>
void drawPbr<kSimd>(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state) {
  const UnlitPbr unlit(pass, item);
  DrawState own = state;
  own.alphaToCoverage = own.alphaToOne = unlit.coversByAlpha();
  own.ignoresShaderPointSize = pass.pointScale == 0;
  if (!unlit.isLit()) return frame.draw(*item.geometry, unlit, own);
  frame.draw(*item.geometry, Pbr(pass, item), own);
}

template <>
void drawLightBehind<kSimd>(Frame& frame, const PassUniforms& pass) {
  drawBackdrop(frame, LightBehind{{&pass}, pass.prepared->settings.premultipliedBackground()});
}

}  // namespace rastrum
