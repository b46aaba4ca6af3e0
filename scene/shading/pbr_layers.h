// glTF's material as layers, from the bottom: a diffuse or transmitting body, its specular surface, sheen,
// and a clear coat. Each layer adds what it reflects and passes the rest down.
#pragma once

#include "scene/shading/pbr_light.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A point being shaded.
struct ShadingPoint {
  const SurfaceShader& shader;
  const PassUniforms& pass;
  const MaterialReader& reader;
  const Fragment& fragment;
  const Vec3 &position, &view;
  const Vec3 &surfaceNormal, &normal;  // Before and after the normal map.
  const Float& ambient;
  Float nv = clamp(dot(normal, view), 1e-4F, 1);
};

// The environment's light, by the base layer's two lobes.
struct IndirectLight {
  const Vec3 &diffuse, &reflected;
};

// Calls reflectance(light, half, nl) for each punctual light, and sums the light that it sends to the eye.
template <class Reflectance>
Vec3 sumOverLights(const ShadingPoint& at, const Vec3& normal, const Reflectance& reflectance) {
  Vec3 sum(0);
  for (const PunctualLight& source : at.pass.punctualLights) {
    const ArrivingLight light = incidentLight(source, at.position);
    const Float nl = saturate(dot(normal, light.direction));
    Float share = nl;
    if ((source.shadows != nullptr || source.cube.depth != nullptr) && any(nl > 0))
      share *= lightPastShadows(source, light, at.position, at.surfaceNormal);
    sum += reflectance(light.direction, safeNormalize(light.direction + at.view), nl) * light.color * share;
  }
  return sum;
}

// On a perfect mirror, the highlight of a punctual light would be too small to land on any pixel.
RASTRUM_INLINE Float punctualAlpha(const Float& roughness) { return max(roughness * roughness, 0.002F); }

// KHR_materials_anisotropy.
struct AnisotropyFrame {
  TangentFrame frame;  // The tangent is the rough direction.
  Float strength;
};

[[gnu::noinline]] inline AnisotropyFrame readAnisotropy(const ShadingPoint& at) {
  const Anisotropy& factors = at.reader.material.anisotropy;
  const Map& map = at.reader.maps.anisotropy;
  const Vec3 texel = map ? at.reader.read(map).xyz() : Vec3(1, 0.5F, 1);
  const Vec2 given = texel.xy() * 2 - 1, turn(cos(factors.rotationRadians), sin(factors.rotationRadians));
  const Vec3 local(turn.x * given.x - turn.y * given.y, turn.y * given.x + turn.x * given.y, 0);
  const TangentFrame frame = at.reader.frame(map, at.surfaceNormal, at.fragment);
  // A mesh with neither tangents nor UVs has no frame, and gets some direction all the same.
  constexpr glm::vec3 kTinyAndOffAxis(4e-6F, 2e-6F, 1e-6F);
  const Vec3 across = safeNormalize(cross(at.normal, frame(local) + kTinyAndOffAxis));
  return {{cross(across, at.normal), across, at.normal}, texel.z * factors.strength};
}

// The environment is blurred evenly, so anisotropy bends the normal instead, as though the surface were made
// of thin cylinders.
[[gnu::noinline]] inline Vec3 anisotropicBentNormal(const ShadingPoint& at, const AnisotropyFrame& anisotropy,
                                                    const Float& roughness) {
  const Vec3& axis = anisotropy.frame.bitangent;
  const Float straight = pow<4>(1 - anisotropy.strength * (1 - roughness));
  return safeNormalize(mix(safeNormalize(at.view - axis * dot(axis, at.view)), at.normal, straight));
}

// KHR_materials_iridescence: the thin film's own reflectance takes the place of the surface's.
struct IridescenceLayer {
  Float share;
  Vec3 overMetal, overDielectric;
};

[[gnu::noinline]] inline IridescenceLayer readIridescence(const ShadingPoint& at, const BaseLayer& base) {
  const Iridescence& iridescence = at.reader.material.iridescence;
  const Float thickness = mix(iridescence.thinnestNanometres, iridescence.thickestNanometres,
                              at.reader.read(at.reader.maps.iridescenceThickness).y);
  return {select(thickness > 0, at.reader.read(at.reader.maps.iridescence).x * iridescence.factor, 0.0F),
          thinFilmReflectance(base.color, iridescence.ior, thickness, at.nv),
          thinFilmReflectance(base.dielectric * base.specular, iridescence.ior, thickness, at.nv)};
}

// The shares of light that the specular surface reflects, that enters the body, and that its colour scatters.
struct Split {
  Vec3 reflected;
  Float entering;
  Vec3 scattered;
};

RASTRUM_INLINE Split splitLight(const BaseLayer& base, Vec3 offMetal, Vec3 offDielectric,
                                const IridescenceLayer* iridescence) {
  offDielectric *= base.specular;
  if (iridescence != nullptr) {
    offMetal = mix(offMetal, iridescence->overMetal, iridescence->share);
    offDielectric = mix(offDielectric, iridescence->overDielectric, iridescence->share);
  }
  const Float entering = (1 - largest(offDielectric)) * (1 - base.metallic);
  return {mix(offDielectric, offMetal, base.metallic), entering, base.color * entering};
}

// The same for light from one direction. `vh` is the cosine between the view and the half vector.
RASTRUM_INLINE Split splitAt(const BaseLayer& base, const Float& vh, const IridescenceLayer* iridescence) {
  const Float grazing = fresnelWeight(vh);
  return splitLight(base, mix(base.color, 1, grazing), mix(base.dielectric, 1, grazing), iridescence);
}

[[gnu::noinline]] inline Vec3 punctualReflection(const ShadingPoint& at, const BaseLayer& base,
                                                 const Float& opacity, const IridescenceLayer* iridescence) {
  AnisotropyFrame anisotropyValues;
  const AnisotropyFrame* anisotropy =
      at.reader.material.anisotropy.strength > 0 ? &(anisotropyValues = readAnisotropy(at)) : nullptr;
  const Float alpha = punctualAlpha(base.roughness);
  return sumOverLights(at, at.normal, [&](const Vec3& light, const Vec3& half, const Float& nl) {
    Float lobe = ggxDistribution(saturate(dot(at.normal, half)), alpha) * smithVisibility(nl, at.nv, alpha);
    if (anisotropy != nullptr) {
      const TangentFrame& frame = anisotropy->frame;
      const auto local = [&](const Vec3& v) {
        return Vec3(dot(v, frame.tangent), dot(v, frame.bitangent), saturate(dot(v, frame.normal)));
      };
      lobe = min(anisotropicLobe(local(light), local(at.view), local(half),
                                 mix(alpha, 1, pow<2>(anisotropy->strength)), alpha),
                 1e9F);
    }
    const Split split = splitAt(base, dot(at.view, half), iridescence);
    return split.reflected * lobe + split.scattered * (opacity * (1 / kPi));
  });
}

RASTRUM_INLINE Vec3 transmittanceAt(const ShadingPoint& at) {
  return transmissionRay(at.shader, at.reader, at.normal, at.view, at.reader.material.ior).transmittance;
}

// The half vector of a light behind the surface is that of its mirror image.
RASTRUM_INLINE Vec3 halfFromBehind(const ShadingPoint& at, const Vec3& light) {
  return safeNormalize(reflect(light, at.normal) + at.view);
}

// KHR_materials_diffuse_transmission: the light on the far side, spread evenly over this one.
[[gnu::noinline]] inline Vec3 diffusedThroughBase(const ShadingPoint& at, const BaseLayer& base,
                                                  const Split& split, const IridescenceLayer* iridescence) {
  const MaterialReader& reader = at.reader;
  const Vec3 around = broadLight(at.pass, -at.normal) * (split.entering * at.ambient);
  const Vec3 punctual = sumOverLights(at, -at.normal, [&](const Vec3& light, const Vec3&, const Float&) {
    return splitAt(base, dot(at.view, halfFromBehind(at, light)), iridescence).entering * (1 / kPi);
  });
  const Vec3 color =
      reader.read(reader.maps.diffuseTransmissionColor).rgb() * reader.material.diffuseTransmission.color;
  return (around + punctual) * color * transmittanceAt(at);
}

// A light behind glass shows through it as its mirror image would be reflected (KHR_materials_transmission).
[[gnu::noinline]] inline Vec3 punctualTransmission(const ShadingPoint& at, const BaseLayer& base,
                                                   const IridescenceLayer* iridescence) {
  const Float alpha = max(punctualAlpha(base.roughness) * scatteringOf(at.reader.material), punctualAlpha(0));
  const Vec3 sum = sumOverLights(at, -at.normal, [&](const Vec3& light, const Vec3&, const Float& nl) {
    const Vec3 half = halfFromBehind(at, light);
    return splitAt(base, dot(at.view, half), iridescence).scattered *
           (ggxDistribution(saturate(dot(at.normal, half)), alpha) * smithVisibility(nl, at.nv, alpha));
  });
  return sum * transmittanceAt(at);
}

// `albedo` is from albedoAt().
RASTRUM_INLINE Radiance shadeBase(const ShadingPoint& at, const BaseLayer& base, const IndirectLight& around,
                                  const Vec3& albedo, const Float& ownRoughness) {
  const Material& material = at.reader.material;
  IridescenceLayer iridescenceValues;
  const IridescenceLayer* iridescence =
      material.iridescence.factor > 0 ? &(iridescenceValues = readIridescence(at, base)) : nullptr;

  // Of the light that enters, `opacity` is scattered, and of that `forward` goes out on the other side.
  const float diffusing = material.diffuseTransmission.factor;
  const Float forward = diffusing > 0 ? at.reader.read(at.reader.maps.diffuseTransmission).w * diffusing : 0;
  Vec3 body = around.diffuse * (1 - forward), seeThrough(0);
  Float opacity = 1;
  if (material.transmission.factor > 0 && at.pass.behind) {
    opacity = 1 - at.reader.read(at.reader.maps.transmission).x * material.transmission.factor;
    const Radiance transmitted =
        transmittedLight(at.shader, at.reader, at.position, at.normal, at.view, ownRoughness);
    body = mix(transmitted.light, body, opacity);
    seeThrough = transmitted.seeThrough * (1 - opacity);
  }

  const Split split = splitLight(base, specularAlbedo(albedo, base.color),
                                 specularAlbedo(albedo, base.dielectric), iridescence);
  Vec3 color = split.reflected * around.reflected + split.scattered * body;
  if (diffusing > 0) color += diffusedThroughBase(at, base, split, iridescence) * (opacity * forward);
  if (!at.pass.punctualLights.empty()) {
    color += punctualReflection(at, base, opacity * (1 - forward), iridescence);
    if (material.transmission.factor > 0)
      color += punctualTransmission(at, base, iridescence) * (1 - opacity);
  }
  return {color, split.scattered * seeThrough};
}

// The same for glTF's core material, where there are no punctual lights.
RASTRUM_INLINE Vec3 shadePlainBase(const Vec3& color, const SurfaceDetail& detail,
                                   const IndirectLight& around, const Vec3& albedo) {
  const BaseLayer base{color, Vec3(kDielectricReflectance), 1, detail.metallic, detail.roughness};
  const Split split =
      splitLight(base, specularAlbedo(albedo, color), specularAlbedo(albedo, base.dielectric), nullptr);
  return split.reflected * around.reflected + split.scattered * around.diffuse;
}

// KHR_materials_sheen.
[[gnu::noinline]] inline Radiance addSheen(const ShadingPoint& at, const Radiance& beneath) {
  const MaterialReader& reader = at.reader;
  const Vec3 color = reader.read(reader.maps.sheenColor).rgb() * reader.material.sheen.color;
  const Float roughness =
      saturate(reader.read(reader.maps.sheenRoughness).w * reader.material.sheen.roughness);
  const Float albedo = albedoAt(at.pass, albedoCoordinates(at.nv, roughness)).z;

  const Vec3 around =
      reflectedLight(at.pass, reflect(-at.view, at.normal), 0.5F + 0.5F * roughness) * (albedo * at.ambient);
  const Vec3 punctual = sumOverLights(at, at.normal, [&](const Vec3&, const Vec3& half, const Float& nl) {
    return sheenLobe(nl, at.nv, dot(at.normal, half), roughness);
  });
  const Float passed = 1 - largest(color) * albedo;
  return {beneath.light * passed + color * (around + punctual), beneath.seeThrough * passed};
}

// KHR_materials_clearcoat.
[[gnu::noinline]] inline Radiance addClearcoat(const ShadingPoint& at, const Radiance& beneath) {
  const MaterialReader& reader = at.reader;
  Float roughness =
      saturate(reader.read(reader.maps.clearcoatRoughness).y * reader.material.clearcoat.roughness);
  const Vec3 normal = safeNormalize(
      reader.mappedNormal(reader.maps.clearcoatNormal, reader.read(reader.maps.clearcoatNormal).xyz() * 2 - 1,
                          at.surfaceNormal, at.fragment));
  if (filtersHighlights(at.shader)) roughness = filteredRoughness(roughness, normal);
  const Float nv = min(abs(dot(normal, at.view)), 1), alpha = punctualAlpha(roughness);

  const Vec3 around = reflectedLight(at.pass, reflect(-at.view, normal), roughness) * at.ambient;
  const Vec3 punctual = sumOverLights(at, normal, [&](const Vec3&, const Vec3& half, const Float& nl) {
    return ggxDistribution(saturate(dot(normal, half)), alpha) * smithVisibility(nl, nv, alpha);
  });
  const Float share = reader.read(reader.maps.clearcoat).x * reader.material.clearcoat.factor;
  const Float reflected = share * mix(kDielectricReflectance, 1, fresnelWeight(nv));
  return {mix(beneath.light, around + punctual, reflected), beneath.seeThrough * (1 - reflected)};
}

// All the light that leaves towards the eye.
[[gnu::noinline]] RASTRUM_FLATTEN inline Radiance shadeLayers(const ShadingPoint& at, const Vec3& color,
                                                              const SurfaceDetail& detail,
                                                              const IndirectLight& around,
                                                              const Vec3& albedo) {
  const Material& material = at.reader.material;
  Radiance sum = shadeBase(at, at.reader.baseLayer(color, detail), around, albedo, detail.ownRoughness);
  if (material.sheen.color != glm::vec3(0)) sum = addSheen(at, sum);
  if (material.emissive != glm::vec3(0)) sum.light += at.reader.emission();
  return material.clearcoat.factor > 0 ? addClearcoat(at, sum) : sum;
}

RASTRUM_WIDE_END
}  // namespace rastrum
