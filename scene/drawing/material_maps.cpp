// From materials and their images to textures, and the maps through which shaders read them.
#include <algorithm>
#include <map>
#include <utility>

#include "scene/drawing/prepared_model.h"
#include "scene/image_file.h"

namespace rastrum {
namespace {

enum ColorSpace : uint8_t { kStored, kSrgb };

// Unless the settings name a number, only the base colour gets more samples: blur shows most in it.
constexpr int kColorAnisotropy = 4;

// Calls visit(use, encoding, map) for each texture of the material that the shading reads.
template <class MaybeConstMaterial, class Visit>
void forEachTexture(MaybeConstMaterial& material, Shading shading, MaterialMaps& maps, const Visit& visit) {
  const auto offer = [&](auto& use, ColorSpace colorSpace, Map& map) {
    if (use) visit(use, colorSpace, map);
  };
  offer(material.baseColorTexture, shading == Shading::Pbr ? kSrgb : kStored, maps.baseColor);
  if (shading != Shading::Pbr || material.unlit) return;

  offer(material.normalTexture, kStored, maps.normal);
  offer(material.emissiveTexture, kSrgb, maps.emissive);
  if (material.specularGlossiness) {
    offer(material.specularGlossiness->texture, kSrgb, maps.specularGlossiness);
  } else {
    offer(material.metallicRoughnessTexture, kStored, maps.metallicRoughness);
  }
  offer(material.occlusionTexture, kStored, maps.occlusion);
  offer(material.specular.texture, kStored, maps.specular);
  offer(material.specular.colorTexture, kSrgb, maps.specularColor);
  offer(material.clearcoat.texture, kStored, maps.clearcoat);
  offer(material.clearcoat.roughnessTexture, kStored, maps.clearcoatRoughness);
  offer(material.clearcoat.normalTexture, kStored, maps.clearcoatNormal);
  offer(material.sheen.colorTexture, kSrgb, maps.sheenColor);
  offer(material.sheen.roughnessTexture, kStored, maps.sheenRoughness);
  offer(material.transmission.texture, kStored, maps.transmission);
  offer(material.volume.thicknessTexture, kStored, maps.thickness);
  offer(material.iridescence.texture, kStored, maps.iridescence);
  offer(material.iridescence.thicknessTexture, kStored, maps.iridescenceThickness);
  offer(material.anisotropy.texture, kStored, maps.anisotropy);
  offer(material.diffuseTransmission.texture, kStored, maps.diffuseTransmission);
  offer(material.diffuseTransmission.colorTexture, kSrgb, maps.diffuseTransmissionColor);
}

void followUse(const TextureUse& use, ColorSpace, Map& map) {
  map.uvTransform = use.uvTransform;
  map.transformsUv = use.uvTransform != glm::mat3x2(1);
  map.scale = use.scale;
}

// Points the material's maps at textures that are yet to be made.
void bindMaps(PreparedModel& prepared, const Material& material, MaterialMaps& maps) {
  forEachTexture(
      material, prepared.settings.shading, maps, [&](const TextureUse& use, ColorSpace colorSpace, Map& map) {
        const auto slot =
            std::ranges::find_if(maps.uvSets, [&](int set) { return set < 0 || set == use.uvSet; });
        if (slot == maps.uvSets.end()) {
          prepared.warnings.push_back(fmt::format(
              "material '{}' uses more than the limit of {} UV sets; its textures on set {} are left out",
              material.name, kMostUvSets, use.uvSet));
          return;
        }
        *slot = use.uvSet;
        const auto samplerWith = [&](int usualAnisotropy) {
          const int asked = prepared.settings.anisotropy;
          Sampling sampling = use.sampling;
          if (sampling.minify == Filter::Linear && sampling.mip != MipFilter::None)
            sampling.maxAnisotropy = uint8_t(asked > 0 ? std::min(asked, 16) : usualAnisotropy);
          return Sampler2D(prepared.textures[use.image][colorSpace], sampling);
        };
        map = {.sampler = samplerWith(1),
               .sharpSampler = samplerWith(&map == &maps.baseColor ? kColorAnisotropy : 1),
               .uvSlot = int(slot - maps.uvSets.begin())};
        followUse(use, colorSpace, map);
      });
  // Anisotropy runs along u even where there is no texture.
  if (prepared.settings.shading == Shading::Pbr && material.anisotropy.strength > 0 && maps.uvSets[0] < 0)
    maps.uvSets[0] = 0;
}

bool readAlike(const TextureUse& a, const TextureUse& b) {
  return a && b && a.sampling == b.sampling && a.uvSet == b.uvSet && a.uvTransform == b.uvTransform &&
         !a.moves && !b.moves;
}

// Reading textures is most of a PBR pixel's cost. A normal map needs only two channels, and so does a
// metallic-roughness map, so where the first is only ever read with the second, one texture serves both.
// For each image, this gives the partner that it takes in, or a negative number.
std::vector<int> findPartners(const Model& model, Shading shading) {
  constexpr int kUnused = -2, kNone = -1;
  std::vector<int> partners(model.images.size(), kUnused);
  for (const Material& material : model.materials) {
    const TextureUse &normal = material.normalTexture, &other = material.metallicRoughnessTexture;
    // Occlusion often has the third channel of that map, which then must be read anyway.
    const bool canPair = readAlike(normal, other) && !material.specularGlossiness &&
                         material.occlusionTexture.image != other.image;
    MaterialMaps unused;
    forEachTexture(material, shading, unused, [&](const TextureUse& use, ColorSpace, Map&) {
      const int partner = &use == &normal && canPair ? other.image : kNone;
      partners[use.image] =
          partners[use.image] == kUnused || partners[use.image] == partner ? partner : kNone;
    });
  }
  return partners;
}

// Returns false if their sizes differ.
bool takeInPartner(Image& normals, const Image& partner) {
  if (normals.size() != partner.size()) return false;
  std::ranges::transform(
      normals.pixels(), partner.pixels(), normals.pixels().begin(),
      [](Rgba8 normal, Rgba8 texel) { return Rgba8(normal.r, texel.g, texel.b, normal.g); });
  return true;
}

using WantedTextures = std::vector<std::array<bool, 2>>;  // For each image and encoding.
using ImageFaults = std::map<int, std::string>;           // Why each of these images cannot be decoded.

// Makes what is wanted, and strikes it off. A partner that does not fit is struck off too.
ImageFaults makeTextures(PreparedModel& prepared, WantedTextures& wanted, std::vector<int>& partners,
                         ThreadPool& threads) {
  struct Scratch {
    Image image, partner;
    ImageFaults faults;
  };
  std::vector<Scratch> scratch(threads.size());
  threads.forEach(wanted.size(), [&](size_t index, int thread) {
    if (!wanted[index][kStored] && !wanted[index][kSrgb]) return;
    Scratch& own = scratch[thread];
    const auto decode = [&](int number, Image& pixels) {
      try {
        pixels = decodeImage(prepared.model->images[number], std::move(pixels));
        return true;
      } catch (const BadImage& error) {
        own.faults.emplace(number, error.what());
        pixels = {};
        return false;
      }
    };
    if (!decode(int(index), own.image)) return;
    if (partners[index] >= 0) {
      if (!decode(partners[index], own.partner)) return;
      if (!takeInPartner(own.image, own.partner)) partners[index] = -1;
    }
    for (const ColorSpace colorSpace : {kStored, kSrgb})
      if (std::exchange(wanted[index][colorSpace], false))
        prepared.textures[index][colorSpace] = Texture2D(
            own.image, {.srgb = colorSpace == kSrgb, .compact = prepared.settings.shading == Shading::Pbr});
  });
  ImageFaults faults;
  for (Scratch& own : scratch) faults.merge(own.faults);
  return faults;
}

// The maps are fit to use only if this finds no fault.
ImageFaults tryToPrepareTextures(PreparedModel& prepared, const std::vector<bool>& used,
                                 ThreadPool& threads) {
  const Model& model = *prepared.model;
  std::vector<int> partners = findPartners(model, prepared.settings.shading);
  WantedTextures wanted(model.images.size());
  const auto isPaired = [&](size_t index) {
    return prepared.maps[index].normal && partners[model.materials[index].normalTexture.image] >= 0;
  };

  for (size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) continue;
    MaterialMaps& maps = prepared.maps[index];
    bindMaps(prepared, model.materials[index], maps);
    forEachTexture(model.materials[index], prepared.settings.shading, maps,
                   [&](const TextureUse& use, ColorSpace colorSpace, Map& map) {
                     if (map && !(&map == &maps.metallicRoughness && isPaired(index)))
                       wanted[use.image][colorSpace] = true;
                   });
  }
  if (ImageFaults faults = makeTextures(prepared, wanted, partners, threads); !faults.empty()) return faults;

  // A partner that did not fit needs a texture after all.
  for (size_t index = 0; index < used.size(); ++index) {
    MaterialMaps& maps = prepared.maps[index];
    if (!maps.metallicRoughness) continue;
    const TextureUse &occlusion = model.materials[index].occlusionTexture,
                     &other = model.materials[index].metallicRoughnessTexture;
    maps.normalHoldsMetallicRoughness = isPaired(index);
    maps.occlusionIsInMetallicRoughness = occlusion.image == other.image && readAlike(occlusion, other);
    if (!isPaired(index) && prepared.textures[other.image][kStored].empty())
      wanted[other.image][kStored] = true;
  }
  return makeTextures(prepared, wanted, partners, threads);
}

std::shared_ptr<const Model> withoutImages(Model model, const ImageFaults& faults, Shading shading) {
  MaterialMaps unused;
  for (Material& material : model.materials)
    forEachTexture(material, shading, unused, [&](TextureUse& use, ColorSpace, Map&) {
      if (faults.contains(use.image)) use = {};
    });
  return std::make_shared<Model>(std::move(model));
}

}  // namespace

void followMaterial(const Material& material, Shading shading, MaterialMaps& maps) {
  forEachTexture(material, shading, maps, followUse);
}

// A texture has a say in UV slots, partners, tangents and the choice of a shader. To leave no trace of a
// damaged one, the work starts again on a model that never had it.
void prepareTextures(PreparedModel& prepared, const std::vector<bool>& used, ThreadPool& threads) {
  for (;;) {
    const size_t earlierWarnings = prepared.warnings.size();
    const ImageFaults faults = tryToPrepareTextures(prepared, used, threads);
    if (faults.empty()) return;

    prepared.warnings.resize(earlierWarnings);
    for (const auto& [image, fault] : faults)
      prepared.warnings.push_back(fault + "; drawing without this texture");
    prepared.model = withoutImages(*prepared.model, faults, prepared.settings.shading);
    std::ranges::fill(prepared.maps, MaterialMaps());
    for (auto& encodings : prepared.textures) encodings = {};
  }
}

}  // namespace rastrum
