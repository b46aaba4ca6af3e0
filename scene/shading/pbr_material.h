// A material's factors and textures, read at 16 points of a surface.
#pragma once

#include "scene/shading/brdf.h"
#include "scene/shading/color.h"
#include "scene/shading/surface_shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct PbrVaryings {
  Vec3 position, normal;
  Vec2 uv;
  Vec4 color;
  Vec4 tangent;
  Vec2 secondUv, thirdUv, fourthUv;
};

// The tangent runs along the texture's +u and the bitangent up its image.
struct TangentFrame {
  Vec3 tangent, bitangent, normal;

  Vec3 operator()(const Vec3& local) const {
    return tangent * local.x + bitangent * local.y + normal * local.z;
  }
};

// The material's fine detail.
struct SurfaceDetail {
  Vec3 bump;  // The normal after the normal map, and what makes its length 1.
  Float bumpScale;
  Float roughness, metallic;
  Float ambient;       // The share of the environment that reaches it.
  Float ownRoughness;  // Before filteredRoughness().
};

// The normals that a pixel spans spread its highlight as roughness does. With that added, no highlight is
// thinner than a pixel (Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019).
RASTRUM_INLINE Float filteredRoughness(const Float& roughness, const Vec3& normal) {
  const Vec3 across = dFdx(normal), up = dFdy(normal);
  return sqrt(sqrt(min(pow<4>(roughness) + min(0.25F * (dot(across, across) + dot(up, up)), 0.1F), 1)));
}

// What lighting needs to know of every material.
struct BaseLayer {
  Vec3 color;       // What a dielectric scatters, and what a metal reflects head on.
  Vec3 dielectric;  // What a dielectric reflects head on,
  Float specular;   // which is scaled by this.
  Float metallic, roughness;
};

// Of a dielectric, by KHR_materials_ior and KHR_materials_specular.
inline glm::vec3 headOnReflectance(const Material& material) {
  const float root = (material.ior - 1) / (material.ior + 1);
  return root * root * material.specular.color;
}

// That takes derivatives, which a matte surface without textures is spared.
inline bool filtersHighlights(const SurfaceShader& shader) {
  const Material& material = shader.material();
  return shader.pass->filtersHighlights && shader.surface().isTriangles &&
         (shader.maps().uvSets[0] >= 0 || material.roughness < 0.4F || material.clearcoat.factor > 0);
}

class MaterialReader {
 public:
  MaterialReader(const SurfaceShader& shader, const PbrVaryings& in)
      : material(shader.material()), maps(shader.maps()), shader_(shader), in_(in) {}

  RASTRUM_INLINE const Vec2& givenUv(const Map& map) const {
    static constexpr std::array kSets{&PbrVaryings::uv, &PbrVaryings::secondUv, &PbrVaryings::thirdUv,
                                      &PbrVaryings::fourthUv};
    return in_.*kSets[map.uvSlot];
  }
  Vec2 uv(const Map& map) const { return mapCoordinates(map, givenUv(map)); }

  // White where the material has no such texture.
  RASTRUM_INLINE Vec4 read(const Map& map) const {
    if (!map) return Vec4(1);
    const Sampler2D& sampler = shader_.pass->sharpensTextures ? map.sharpSampler : map.sampler;
    // The varying itself, and not a copy, lets a whole batch be read at once.
    if (map.transformsUv) return texture(sampler, uv(map));
    return texture(sampler, givenUv(map));
  }

  Vec4 baseColor() const {
    const Vec4 color = read(maps.baseColor) * material.baseColor;
    return shader_.surface().hasColors ? color * in_.color : color;
  }

  Vec3 emission() const {
    return read(maps.emissive).rgb() * (material.emissive * material.emissiveStrength);
  }

  // Reads the maps that may share a texture, each texture once.
  RASTRUM_INLINE SurfaceDetail detail(const Vec3& surfaceNormal, const Fragment& fragment) const {
    const Vec4 texel = read(maps.normalHoldsMetallicRoughness ? maps.normal : maps.metallicRoughness);
    SurfaceDetail out;
    out.roughness = saturate(texel.y * material.roughness);
    out.metallic = saturate(texel.z * material.metallic);
    out.ambient = 1;
    if (maps.occlusion)
      out.ambient = mix(1, maps.occlusionIsInMetallicRoughness ? texel.x : read(maps.occlusion).x,
                        maps.occlusion.scale);
    if (material.specularGlossiness) {
      out.roughness = 1 - read(maps.specularGlossiness).w * material.specularGlossiness->glossiness;
      out.metallic = 0;
    }

    const Vec2 slope = Vec2(texel.x, texel.w) * 2 - 1;
    const Vec3 local = maps.normalHoldsMetallicRoughness ? Vec3(slope, sqrt(max(1 - dot(slope, slope), 0)))
                                                         : read(maps.normal).xyz() * 2 - 1;
    out.bump = mappedNormal(maps.normal, local, surfaceNormal, fragment);
    out.bumpScale = maps.normal ? inversesqrt(squaredLength(out.bump)) : 1;
    out.ownRoughness = out.roughness;
    if (filtersHighlights(shader_))
      out.roughness = filteredRoughness(out.roughness, out.bump * out.bumpScale);
    return out;
  }

  RASTRUM_INLINE BaseLayer baseLayer(const Vec3& color, const SurfaceDetail& detail) const {
    if (material.specularGlossiness) {
      const Vec3 reflectance = read(maps.specularGlossiness).rgb() * material.specularGlossiness->specular;
      return {color, reflectance, 1, 0, detail.roughness};
    }
    Vec3 dielectric = headOnReflectance(material);
    if (maps.specularColor) dielectric *= read(maps.specularColor).rgb();
    return {color, min(dielectric, 1), read(maps.specular).w * material.specular.factor, detail.metallic,
            detail.roughness};
  }

  // `normal` is on the visible side, and the whole frame turns over with it.
  // Without tangents, they follow from how position and UV change across the quad. All of a material's maps
  // share the frame of its normal map.
  RASTRUM_INLINE TangentFrame frame(const Map& map, const Vec3& normal, const Fragment& fragment) const {
    const Float side = material.doubleSided ? select(fragment.frontFacing(), 1.0F, -1.0F) : 1;
    if (shader_.surface().hasTangents) {
      // As MikkTSpace, which baked the map, asks: the interpolated tangent is used as it is.
      const Vec3 tangent = in_.tangent.xyz() * side;
      return {tangent, cross(normal, tangent) * flipSign(side, in_.tangent.w), normal};
    }
    const Vec2 coordinates = uv(maps.normal ? maps.normal : map), uvX = dFdx(coordinates),
               uvY = dFdy(coordinates);
    // A comparison, and not the area's sign bit: CPUs disagree on that of a NaN.
    const Float turn = select(uvX.x * uvY.y < uvY.x * uvX.y, -1.0F, 1.0F);
    const Vec3 along = (dFdx(in_.position) * uvY.y - dFdy(in_.position) * uvX.y) *
                       (side * turn * shader_.pass->derivativeScale);
    const Vec3 tangent = safeNormalize(along - normal * dot(along, normal));
    // v runs down the image, and the screen's y up.
    return {tangent, cross(normal, tangent) * -turn, normal};
  }

  // `local` is the map's texel, from -1 to 1. The result is not normalized.
  RASTRUM_INLINE Vec3 mappedNormal(const Map& map, const Vec3& local, const Vec3& normal,
                                   const Fragment& fragment) const {
    // A point or a line has no area to take tangents from.
    if (!map || !(shader_.surface().isTriangles || shader_.surface().hasTangents)) return normal;
    return frame(map, normal, fragment)({local.xy() * map.scale, local.z});
  }

  const Material& material;
  const MaterialMaps& maps;

 private:
  const SurfaceShader& shader_;
  const PbrVaryings& in_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
