// From MTL's Phong terms to the metallic-roughness model.
#include <algorithm>
#include <cmath>

#include "scene/formats/obj/mtl.h"
#include "scene/formats/polygon_mesh.h"
#include "scene/formats/text.h"

namespace rastrum::obj {
namespace {

constexpr int kRoughnessChannel = 1, kMetallicChannel = 2, kAlphaChannel = 3;

float unit(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

// MTL's colours are those seen on the screen, which is sRGB.
glm::vec3 toLinear(glm::vec3 color) {
  for (int i = 0; i < 3; ++i) {
    const double value = unit(color[i]);
    color[i] = float(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
  }
  return color;
}

// The factor beside a texture. Exporters leave a grey there (0, 0.588, 0.8) which their own programs ignore
// once a map is set, so only a hue tints it.
glm::vec3 tint(const std::optional<glm::vec3>& color) {
  return !color || (color->r == color->g && color->g == color->b) ? glm::vec3(1) : toLinear(*color);
}

// A Phong lobe of exponent n is about as wide as a microfacet one with alpha^2 = 2 / (n + 2), and alpha is
// the square of roughness (Walter et al., "Microfacet models for refraction", 2007, section 5.2).
float roughnessOf(const MtlMaterial& source, float fallback) {
  if (source.roughness) return unit(*source.roughness);
  if (source.specular == glm::vec3(0)) return 1;
  if (!source.specular || !source.shininess) return fallback;
  return unit(std::sqrt(std::sqrt(2 / (std::max(*source.shininess, 0.0f) + 2))));
}

bool exists(const EncodedImage& image) { return !image.path.empty(); }

}  // namespace

Material MaterialTranslator::translate(const MtlMaterial& source) {
  Material material = plainMaterial(false);
  material.name = source.name;
  translateColor(source, material);
  translateFinish(source, material);
  material.normalTexture =
      use({.source = find(source.bumpMap, source), .mayBeHeightMap = true}, source.bumpMap);
  material.emissiveTexture = use({.source = find(source.emissiveMap, source)}, source.emissiveMap);
  if (material.emissiveTexture)
    material.emissive = tint(source.emissive);
  else if (source.emissiveMap.file.empty())
    material.emissive = toLinear(source.emissive.value_or(glm::vec3(0)));
  return material;
}

void MaterialTranslator::translateColor(const MtlMaterial& source, Material& material) {
  ModelImage image{.source = find(source.diffuseMap, source)};
  const bool textured = exists(image.source);
  glm::vec3 color = material.baseColor;
  if (textured)
    color = tint(source.diffuse);
  else if (source.diffuse && (source.diffuseMap.file.empty() || source.diffuse != glm::vec3(0)))
    color = toLinear(*source.diffuse);

  // Programs disagree on Tr. MeshLab and OpenMVS have written 1 for an opaque surface.
  const float transparency = source.transparency.value_or(0);
  const float opacity = unit(source.opacity.value_or(transparency < 1 ? 1 - transparency : 1));
  if (opacity == 0)
    context_.warn(fmt::format("material {} is wholly transparent (d 0)", inQuotes(source.name)));
  material.baseColor = glm::vec4(color, opacity);

  if (const EncodedImage map = find(source.opacityMap, source); exists(map)) {
    material.alphaMode = alphaModeFor(map);
    if (material.alphaMode != AlphaMode::Opaque) image.channelMaps.push_back({kAlphaChannel, map});
  }
  if (opacity < 1) material.alphaMode = AlphaMode::Blend;
  material.baseColorTexture = use(std::move(image), textured ? source.diffuseMap : source.opacityMap);
}

void MaterialTranslator::translateFinish(const MtlMaterial& source, Material& material) {
  material.roughness = roughnessOf(source, material.roughness);
  material.metallic = unit(source.metallic.value_or(0));
  material.clearcoat.factor = unit(source.clearcoat.value_or(0));
  material.clearcoat.roughness = unit(source.clearcoatRoughness.value_or(0));

  ModelImage image;
  const auto addMap = [&](const MtlMap& map, int channel, float& factor) {
    const EncodedImage file = find(map, source);
    if (!exists(file)) return;
    image.channelMaps.push_back({channel, file});
    factor = 1;
  };
  addMap(source.roughnessMap, kRoughnessChannel, material.roughness);
  addMap(source.metallicMap, kMetallicChannel, material.metallic);
  material.metallicRoughnessTexture =
      use(std::move(image), source.roughnessMap.file.empty() ? source.metallicMap : source.roughnessMap);
}

// MTL does not say whether an opacity map cuts shapes out, as for leaves, or shows glass. Its pixels do.
// A cut-out is masked, which unlike blending keeps the depth order right.
AlphaMode MaterialTranslator::alphaModeFor(const EncodedImage& opacity) {
  const auto [known, isNew] = alphaModes_.try_emplace(opacity.path, AlphaMode::Opaque);
  if (!isNew) return known->second;
  try {
    const Image image = decodeImage({.channelMaps = {{kAlphaChannel, opacity}}});
    const size_t partial =
        std::ranges::count_if(image.pixels(), [](Rgba8 pixel) { return pixel.a >= 16 && pixel.a < 240; });
    known->second = partial > image.pixels().size() / 10 ? AlphaMode::Blend : AlphaMode::Mask;
  } catch (const Error& error) {
    context_.warn(fmt::format("drawing without an opacity map: {}", error.what()));
  }
  return known->second;
}

EncodedImage MaterialTranslator::find(const MtlMap& map, const MtlMaterial& owner) {
  return map.file.empty()
             ? EncodedImage()
             : context_.imageAt(context_.assets().find(map.file, AssetFinder::Search::Nearby, owner.folder));
}

TextureUse MaterialTranslator::use(ModelImage image, const MtlMap& placement) {
  if (!exists(image.source) && image.channelMaps.empty()) return {};
  std::string identity = fmt::format("{}\n{}", image.source.path.string(), image.mayBeHeightMap);
  for (const ChannelMap& map : image.channelMaps)
    identity += fmt::format("\n{}{}", map.channel, map.image.path.string());
  const auto [known, isNew] = imageNumbers_.try_emplace(identity, int(images_.size()));
  if (isNew) images_.push_back(std::move(image));

  // MTL scales and moves a V that points up; the model's points down.
  const glm::vec2 scale = placement.scale, offset = placement.offset;
  const Wrap wrap = placement.clamp ? Wrap::ClampToEdge : Wrap::Repeat;
  return {.image = known->second,
          .sampling = {.wrapU = wrap, .wrapV = wrap},
          .uvTransform = {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y},
          .scale = placement.strength};
}

}  // namespace rastrum::obj
