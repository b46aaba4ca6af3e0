// From MTL's Phong terms to the metallic-roughness model.
#include <algorithm>
#include <cmath>

#include "raster/format.h"
#include "scene/formats/obj/mtl.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/text/tokenizer.h"

namespace rastrum::obj {
namespace {

constexpr int kRoughnessChannel = 1, kMetallicChannel = 2, kAlphaChannel = 3;

float unit(float value) { return value > 0 ? std::min(value, 1.0f) : 0; }

glm::vec3 unit(const glm::vec3& color) { return {unit(color.r), unit(color.g), unit(color.b)}; }

// Most programs write the colours seen on the screen, which is sRGB.
glm::vec3 toLinear(glm::vec3 color, const MtlMaterial& owner) {
  color = unit(color);
  if (owner.colorsAreLinear) return color;
  for (int i = 0; i < 3; ++i) color[i] = float(linearOfSrgb(color[i]));
  return color;
}

// The factor beside a texture. Exporters leave a grey there (0, 0.588, 0.8) which their own programs ignore
// once a map is set, so only a hue tints it.
glm::vec3 tint(const std::optional<glm::vec3>& color, const MtlMaterial& owner) {
  return owner.colorsTintMaps && color && hasHue(*color) ? *color : glm::vec3(1);
}

float opacityOf(const MtlMaterial& source) {
  // Programs disagree on Tr. MeshLab and OpenMVS have written 1 for an opaque surface.
  const float transparency = source.transparency.value_or(0);
  const float opacity = unit(source.opacity.value_or(transparency < 1 ? 1 - transparency : 1));
  // Nobody maps a surface that is not to be seen: the map has taken the number's place.
  return opacity == 0 && source.opacityMap ? 1 : opacity;
}

// A Phong lobe of exponent n is about as wide as a microfacet one with alpha^2 = 2 / (n + 2), and alpha is
// the square of roughness (Walter et al., "Microfacet models for refraction", 2007, section 5.2).
float roughnessOf(const MtlMaterial& source, float fallback) {
  if (source.roughness) return unit(*source.roughness);
  if (source.specular == glm::vec3(0)) return 1;
  // Illumination models 0 and 1, which scanners write, have no highlight.
  if (!source.specular && source.illumination.value_or(2) < 2) return 1;
  if (!source.specular || !source.shininess) return fallback;
  return unit(std::sqrt(std::sqrt(2 / (std::max(*source.shininess, 0.0f) + 2))));
}

const MtlMap& reliefMapOf(const MtlMaterial& source) {
  return source.normalMap ? source.normalMap : source.bumpMap;
}

bool exists(const EncodedImage& image) { return !image.path.empty(); }

}  // namespace

void MaterialTranslator::decodeAhead(std::span<const MtlMaterial* const> sources) {
  std::vector<AssetFinder::Result> files;
  for (const MtlMaterial* source : sources) {
    if (!source) continue;
    for (const MtlMap* map : {&source->diffuseMap, &source->opacityMap, &source->emissiveMap,
                              &reliefMapOf(*source), &source->roughnessMap, &source->metallicMap})
      if (*map) files.push_back(locate(*map, *source));
  }
  survey_.decodeAhead(files);
}

Material MaterialTranslator::translate(const MtlMaterial& source) {
  Material material = plainMaterial(false);
  material.name = source.name;
  translateColor(source, material);
  translateMetallicRoughness(source, material);
  translateBump(source, material);
  translateEmission(source, material);
  return material;
}

void MaterialTranslator::translateColor(const MtlMaterial& source, Material& material) {
  ModelImage image{.source = find(source.diffuseMap, source)};
  const bool textured = exists(image.source);
  if (textured) {
    // A Kd that is the texture's mean is there for programs that show no textures.
    const glm::vec3 factor = tint(source.diffuse, source);
    material.storedColor =
        hasHue(factor) && survey_.hasMeanColor(image.source, factor) ? glm::vec3(1) : unit(factor);
  } else if (source.diffuse && (!source.diffuseMap || source.diffuse != glm::vec3(0))) {
    material.storedColor = unit(*source.diffuse);
  }
  if (material.storedColor) material.baseColor = {toLinear(*material.storedColor, source), 1};

  material.baseColor.a = opacityOf(source);
  if (material.baseColor.a == 0)
    context_.warn(fmt::format("material {} is wholly transparent (d 0)", inQuotes(source.name)));
  const AlphaMode ofTexture = addOpacity(source, image);
  material.alphaMode = material.baseColor.a < 1 ? AlphaMode::Blend : ofTexture;
  material.baseColorTexture = use(std::move(image), textured ? source.diffuseMap : source.opacityMap);
}

// Puts the opacity map into the colour image's alpha, unless that alpha is the opacity already.
AlphaMode MaterialTranslator::addOpacity(const MtlMaterial& source, ModelImage& image) {
  const EncodedImage map = find(source.opacityMap, source);
  const std::optional<ScalarChannel> chosen = source.opacityMap.channel;
  if (exists(map) && (chosen || map.path != image.source.path)) {
    const ScalarChannel channel = chosen.value_or(ScalarChannel::AlphaOrLuminance);
    image.channelMaps.push_back({kAlphaChannel, map, channel});
    return survey_.alphaModeFor(map, channel);
  }
  // Programs that know nothing of alpha leave it at 0.
  if (!exists(image.source) || (!exists(map) && survey_.isWhollyClear(image.source)))
    return AlphaMode::Opaque;
  return survey_.alphaModeFor(image.source, ScalarChannel::Alpha);
}

void MaterialTranslator::translateMetallicRoughness(const MtlMaterial& source, Material& material) {
  material.roughness = roughnessOf(source, material.roughness);
  material.metallic = unit(source.metallic.value_or(0));
  material.specular.factor = unit(source.specularFactor);
  material.clearcoat.factor = unit(source.clearcoat.value_or(0));
  material.clearcoat.roughness = unit(source.clearcoatRoughness.value_or(0));

  // One file for both is packed as glTF packs them.
  const bool packed = source.roughnessMap.file == source.metallicMap.file;
  ModelImage image;
  const auto addMap = [&](const MtlMap& map, int channel, float& factor) {
    const EncodedImage file = find(map, source);
    if (!exists(file)) return;
    image.channelMaps.push_back(
        {channel, file, map.channel.value_or(packed ? ScalarChannel(channel) : ScalarChannel::Luminance)});
    factor = 1;
  };
  addMap(source.roughnessMap, kRoughnessChannel, material.roughness);
  addMap(source.metallicMap, kMetallicChannel, material.metallic);
  material.metallicRoughnessTexture =
      use(std::move(image), source.roughnessMap ? source.roughnessMap : source.metallicMap);
}

// By the specification `bump` holds heights, but many programs put a normal map there.
void MaterialTranslator::translateBump(const MtlMaterial& source, Material& material) {
  const MtlMap& map = reliefMapOf(source);
  ModelImage image{.source = find(map, source)};
  if (!source.normalMap) {
    image.heights = map.channel.value_or(ScalarChannel::Luminance);
    image.mayHoldNormals = !map.channel && map.file != source.diffuseMap.file;
  }
  material.normalTexture = use(std::move(image), map);
}

void MaterialTranslator::translateEmission(const MtlMaterial& source, Material& material) {
  material.emissiveTexture = use({.source = find(source.emissiveMap, source)}, source.emissiveMap);
  if (material.emissiveTexture) {
    material.emissive = toLinear(tint(source.emissive, source), source);
  } else if (!source.emissiveMap && source.emissive) {
    // A linear Ke is a colour times its strength.
    const glm::vec3 light = *source.emissive;
    const float peak = std::max({1.0f, light.r, light.g, light.b});
    if (source.colorsAreLinear && std::isfinite(peak)) material.emissiveStrength = peak;
    material.emissive = toLinear(light / material.emissiveStrength, source);
  }
}

AssetFinder::Result MaterialTranslator::locate(const MtlMap& map, const MtlMaterial& owner) {
  return context_.assets().find(map.file, AssetFinder::Search::Nearby, owner.folder);
}

EncodedImage MaterialTranslator::find(const MtlMap& map, const MtlMaterial& owner) {
  return map ? survey_.decoded(locate(map, owner)) : EncodedImage();
}

TextureUse MaterialTranslator::use(ModelImage image, const MtlMap& placement) {
  if (!exists(image.source) && image.channelMaps.empty()) return {};
  std::string identity = fmt::format("{}\n{} {}", image.source.path.string(),
                                     image.heights ? int(*image.heights) : -1, image.mayHoldNormals);
  for (const ChannelMap& map : image.channelMaps)
    identity += fmt::format("\n{}{}{}", map.channel, int(map.from), map.image.path.string());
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
