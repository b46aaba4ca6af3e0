// The light that arrives at 16 points: from the environment, punctual lights and the scene behind.
#pragma once

#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/shading/environment.h"
#include "scene/shading/pbr_material.h"
#include "scene/shadows/lookups.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The environment under a lobe so wide that nine terms describe it. With weights of 1 that is the cosine
// lobe, and so what a matte white surface with this normal sends back.
RASTRUM_INLINE Vec3 broadLight(const PassUniforms& pass, const Vec3& direction, const Float& linearWeight = 1,
                               const Float& squareWeight = 1) {
  const auto& c = pass.prepared->environment->diffuse;
  const Vec3 n = inSkyAxes(pass, direction), a = n * linearWeight, b = n * squareWeight;
  const Float xy = n.x * b.y, yz = n.y * b.z, zx = n.z * b.x, across = n.x * b.x - n.y * b.y,
              along = 3 * n.z * b.z - squareWeight;
  const Vec3 linear = Vec3(a.x) * c[1] + Vec3(a.y) * c[2] + (Vec3(a.z) * c[3] + c[0]);
  return max(linear + (Vec3(xy) * c[4] + Vec3(yz) * c[5] + Vec3(zx) * c[6]) +
                 (Vec3(across) * c[7] + Vec3(along) * c[8]),
             0);
}

inline Vec3 environmentLight(const PassUniforms& pass, const Vec3& inSky, const Float& level) {
  const Environment& environment = *pass.prepared->environment;
  const Vec3 root = textureLod(environment.reflections, inSky, level).rgb();
  return root * root * environment.brightest;
}

inline Vec3 reflectedLight(const PassUniforms& pass, const Vec3& direction, const Float& roughness) {
  return environmentLight(pass, inSkyAxes(pass, direction), sqrt(roughness) * Environment::kRoughestLevel);
}

// A rough dielectric, which is what most scenes are made of, reflects little and widely. Nine terms do for
// it, at a tenth of the cost of the cube map. At roughness 1 its lobe is the cosine lobe, and below that
// narrower.
inline Vec3 reflectedByBase(const PassUniforms& pass, const Vec3& direction, const SurfaceDetail& detail) {
  const Float broadShare = saturate(min(10 * detail.roughness - 4, 2 - 10 * detail.metallic));
  const auto broad = [&] {
    const Float narrowing = 1 - detail.roughness;
    return broadLight(pass, direction, 1 + 0.65F * narrowing, 1 + 3 * narrowing) * broadShare;
  };
  if (all(broadShare == 1)) return broad();
  const Vec3 sharp = reflectedLight(pass, direction, detail.roughness) * (1 - broadShare);
  return any(broadShare > 0) ? sharp + broad() : sharp;
}

// Where Environment::albedo has the values for a view and a roughness.
inline Vec2 albedoCoordinates(const Float& nv, const Float& roughness) {
  constexpr float kSide = Environment::kAlbedoSide;
  return Vec2(nv, roughness) * ((kSide - 1) / kSide) + 0.5F / kSide;
}

inline Vec3 albedoAt(const PassUniforms& pass, const Vec2& coordinates) {
  const Vec3 roots = texture(pass.albedo, coordinates).rgb();
  return roots * roots;
}

// The share of even light that a specular lobe returns. Light that facets block is not lost but bounces on,
// so a white metal returns all of it (Fdez-Aguera, "A Multiple-Scattering Microfacet Model", 2019).
inline Vec3 specularAlbedo(const Vec3& albedo, const Vec3& reflectance) {
  // Over all directions, Schlick's reflectance has the mean (1 + 20 reflectance) / 21.
  const Float blocked = (1 - albedo.x - albedo.y) * (1.0F / 21);
  return (reflectance * albedo.x + albedo.y) / ((1 - blocked) - reflectance * (20 * blocked));
}

struct ArrivingLight {
  Vec3 direction, color;  // Towards the source; and what falls on a surface that faces it.
};

// KHR_lights_punctual.
inline ArrivingLight incidentLight(const PunctualLight& source, const Vec3& position) {
  if (source.kind == Light::Kind::Directional) return {Vec3(-source.direction), Vec3(source.color)};
  const Vec3 offset = source.position - position;
  const Float squared = max(dot(offset, offset), 1e-20F);
  const Vec3 direction = offset * inversesqrt(squared);
  Float share = saturate(1 - pow<2>(squared * source.inverseSquaredRange)) / squared;
  if (source.kind == Light::Kind::Spot)
    share *= pow<2>(saturate(source.coneOffset - dot(direction, source.direction) * source.coneScale));
  return {direction, Vec3(share) * source.color};
}

inline Float lightPastShadows(const PunctualLight& source, const ArrivingLight& light, const Vec3& position,
                              const Vec3& normal) {
  const Vec3 litSide = normal * flipSign(1, dot(normal, light.direction));
  if (source.shadows != nullptr) return lightPastShadows(*source.shadows, position, litSide);
  return lightPastShadows(source.cube, position - source.position, litSide);
}

// How much of the environment's light is left where the scene shades itself from the key light.
inline Float lightPastKeyShadow(const Shadows& shadows, const Vec3& position, const Vec3& normal) {
  const Float share = Shadows::kKeyShare * saturate(dot(normal, shadows.towardsLight));
  return any(share > 0) ? 1 - share * (1 - lightPastShadows(shadows, position, normal)) : 1;
}

// The way of the refracted ray through the volume (KHR_materials_volume), and the share of light that
// survives it.
struct TransmissionRay {
  Vec3 offset, transmittance;
};

[[gnu::noinline]] inline TransmissionRay transmissionRay(const SurfaceShader& shader,
                                                         const MaterialReader& reader, const Vec3& normal,
                                                         const Vec3& view, float ior) {
  const Material& material = reader.material;
  const Vec3 ray = refract(-view, normal, ior == 0 ? 0 : 1 / ior);
  // Thickness is in the mesh's own units, which a node may stretch by a different amount in each direction.
  const glm::dmat3 linear = shader.item->linear * shader.item->jointScale;
  const glm::mat3 toMesh = glm::determinant(linear) != 0 ? glm::inverse(linear) : glm::dmat3(1);
  const Float length = reader.read(reader.maps.thickness).y * material.volume.thickness *
                       inversesqrt(squaredLength(toMesh * ray));
  return {ray * length, pow(Vec3(glm::max(material.volume.attenuationColor, 1e-6F)),
                            length / material.volume.attenuationDistance)};
}

// A surface between two media that are alike scatters nothing, however rough it is.
inline float scatteringOf(const Material& material) { return std::clamp(2 * material.ior - 2, 0.0F, 1.0F); }

// Light on its way to the eye. Before a transparent background, glass also lets through a share of whatever
// the picture is later put on.
struct Radiance {
  Vec3 light, seeThrough;
};

// What is seen through the surface (KHR_materials_transmission): the picture of the scene behind, where the
// refracted ray leaves the volume, blurred by roughness and absorbed along the way.
[[gnu::noinline]] inline Radiance transmittedLight(const SurfaceShader& shader, const MaterialReader& reader,
                                                   const Vec3& position, const Vec3& normal, const Vec3& view,
                                                   const Float& roughness) {
  const Material& material = reader.material;
  const Sampler2D& behind = shader.pass->behind;
  const Float blur = log2(behind.texture->size().x) * roughness * scatteringOf(material);
  const auto seenWith = [&](float ior) {
    const TransmissionRay refracted = transmissionRay(shader, reader, normal, view, ior);
    const Vec4 exit = shader.toClip(position + refracted.offset);
    const Vec4 seen = textureLod(behind, exit.xy() / exit.w * 0.5F + 0.5F, blur);
    return Radiance{seen.rgb() * (kBehindRange / shader.pass->exposure) * refracted.transmittance,
                    (1 - seen.w) * refracted.transmittance};
  };
  // KHR_materials_dispersion: from red to blue, the index rises by (ior - 1) / Abbe number.
  const float halfSpread = (material.ior - 1) * (material.dispersion / 20) / 2;
  if (!(halfSpread > 0) || material.volume.thickness == 0) return seenWith(material.ior);
  const Radiance red = seenWith(std::max(material.ior - halfSpread, 1.0F)), green = seenWith(material.ior),
                 blue = seenWith(material.ior + halfSpread);
  return {{red.light.x, green.light.y, blue.light.z},
          {red.seeThrough.x, green.seeThrough.y, blue.seeThrough.z}};
}

RASTRUM_WIDE_END
}  // namespace rastrum
