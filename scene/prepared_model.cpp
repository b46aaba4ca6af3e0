#include "scene/prepared_model.h"

#include <algorithm>

#include "raster/error.h"
#include "scene/edges.h"
#include "scene/environment.h"

namespace rastrum {
namespace {

enum Encoding : uint8_t { kStored, kSrgb };

// Calls visit(use, encoding, map) for each texture of the material that the shading reads.
template <class Visit>
void forEachTexture(const Material& material, Shading shading, MaterialMaps& maps, const Visit& visit) {
  const auto offer = [&](const TextureUse& use, Encoding encoding, Map& map) {
    if (use) visit(use, encoding, map);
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
}

// Points the material's maps at textures that are yet to be made, and notes which those are.
void bindMaps(PreparedModel& prepared, int index, std::vector<std::array<bool, 2>>& wanted) {
  const Material& material = prepared.model->materials[index];
  MaterialMaps& maps = prepared.maps[index];
  forEachTexture(
      material, prepared.look.shading, maps, [&](const TextureUse& use, Encoding encoding, Map& map) {
        const auto slot =
            std::ranges::find_if(maps.uvSets, [&](int set) { return set < 0 || set == use.uvSet; });
        if (slot == maps.uvSets.end()) {
          prepared.warnings.push_back(
              fmt::format("material '{}' uses more than two UV sets; its textures on set {} are left out",
                          material.name, use.uvSet));
          return;
        }
        *slot = use.uvSet;
        wanted[use.image][encoding] = true;
        Sampling sampling = use.sampling;
        if (sampling.minify == Filter::Linear && sampling.mip != MipFilter::None)
          sampling.maxAnisotropy = uint8_t(std::clamp(prepared.look.anisotropy, 1, 16));
        map = {Sampler2D(prepared.textures[use.image][encoding], sampling), use.uvTransform,
               use.uvTransform != glm::mat3x2(1), slot != maps.uvSets.begin(), use.scale};
      });
}

bool readAlike(const TextureUse& a, const TextureUse& b) {
  return a && b && a.sampling == b.sampling && a.uvSet == b.uvSet && a.uvTransform == b.uvTransform;
}

// Reading textures is most of a PBR pixel's cost. A normal map needs only two channels, and so does a
// metallic-roughness map, so where two such images are never used apart, one texture and one read serve both.
// For each normal map's image, this gives its partner's, or -1.
std::vector<int> findPartners(const PreparedModel& prepared) {
  constexpr int kUnused = -2, kNone = -1;
  std::vector<int> partners(prepared.textures.size(), kUnused), ofNormals(partners.size(), kNone);
  for (const Material& material : prepared.model->materials) {
    const TextureUse &normal = material.normalTexture, &other = material.metallicRoughnessTexture;
    MaterialMaps unused;
    forEachTexture(material, prepared.look.shading, unused, [&](const TextureUse& use, Encoding, Map&) {
      const bool isPaired =
          (&use == &normal || &use == &other) && readAlike(normal, other) && !material.specularGlossiness;
      const int partner =
          isPaired && normal.image != other.image ? normal.image + other.image - use.image : kNone;
      const bool changesRole =
          isPaired && (&use == &normal ? ofNormals[other.image] : ofNormals[use.image]) != kNone;
      partners[use.image] = !changesRole && (partners[use.image] == kUnused || partners[use.image] == partner)
                                ? partner
                                : kNone;
      if (&use == &normal) ofNormals[use.image] = partner;
    });
  }
  for (size_t image = 0; image < partners.size(); ++image)
    if (int& partner = ofNormals[image];
        partner != kNone && (partners[image] != partner || partners[partner] != int(image)))
      partner = kNone;
  return ofNormals;
}

// Returns false, having made two textures, if their sizes differ.
bool makePairedTexture(PreparedModel& prepared, int normalImage, int partner) {
  Image normals = decodeImage(prepared.model->images[normalImage]);
  const Image other = decodeImage(prepared.model->images[partner]);
  const bool fits = normals.size() == other.size();
  if (fits) {
    std::ranges::transform(
        normals.pixels(), other.pixels(), normals.pixels().begin(),
        [](Rgba8 normal, Rgba8 texel) { return Rgba8(normal.r, texel.g, texel.b, normal.g); });
  } else {
    prepared.textures[partner][kStored] = Texture2D(other);
  }
  prepared.textures[normalImage][kStored] = Texture2D(normals);
  return fits;
}

Surface makeSurface(const PreparedModel& prepared, const Primitive& primitive) {
  const int material = primitive.materialIn(prepared.look.variant);
  Surface surface{&primitive, &prepared.model->materials[material], &prepared.maps[material]};
  surface.isTriangles = cornerCount(primitive.topology) == 3;
  surface.hasNormals = !primitive.normals.empty();
  surface.hasTangents = surface.hasNormals && !primitive.tangents.empty();
  surface.hasColors = !primitive.colors.empty();
  surface.geometry.outlastsFrame = true;
  surface.geometry.topology = primitive.topology;
  if (!primitive.indices.empty()) surface.geometry.indices = primitive.indices;

  auto& attributes = surface.geometry.attributes;
  std::fill_n(attributes.begin(), kTangentSlot + 1, Attribute::constant(glm::vec4(0)));
  attributes[kPositionSlot] = primitive.positions;
  if (surface.hasNormals) attributes[kNormalSlot] = primitive.normals;
  if (surface.hasColors) attributes[kColorSlot] = primitive.colors;
  if (surface.hasTangents) attributes[kTangentSlot] = primitive.tangents;
  for (int slot = 0; slot < 2; ++slot)
    if (const size_t set = surface.maps->uvSets[slot];
        set < primitive.uvSets.size() && !primitive.uvSets[set].empty())
      attributes[kUvSlot + slot] = primitive.uvSets[set];
  return surface;
}

}  // namespace

PreparedModel::PreparedModel(std::shared_ptr<const Model> source, const Look& look, ThreadPool& threads)
    : model(std::move(source)),
      look(look),
      textures(model->images.size()),
      maps(model->materials.size()),
      surfaces(model->meshes.size()),
      edges(model->meshes.size()) {
  if (look.shading == Shading::Mirror && !look.sky) throw Error("mirror shading needs a sky to reflect");

  std::vector<bool> used(maps.size());
  for (const Mesh& mesh : model->meshes)
    for (const Primitive& primitive : mesh.primitives) used[primitive.materialIn(look.variant)] = true;
  std::vector<std::array<bool, 2>> wanted(textures.size());
  for (size_t material = 0; material < maps.size(); ++material)
    if (used[material]) bindMaps(*this, int(material), wanted);

  std::vector<int> partners = findPartners(*this);
  for (const int partner : partners)
    if (partner >= 0) wanted[partner] = {};

  threads.forEach(textures.size() + surfaces.size(), [&](size_t job, int) {
    if (job >= textures.size()) {
      const size_t mesh = job - textures.size();
      for (const Primitive& primitive : model->meshes[mesh].primitives) {
        Surface& surface = surfaces[mesh].emplace_back(makeSurface(*this, primitive));
        if (look.edges && surface.isTriangles)
          surface.edges = edges[mesh].emplace_back(edgeIndices(primitive));
      }
    } else if (partners[job] >= 0 && wanted[job][kStored]) {
      if (!makePairedTexture(*this, int(job), partners[job])) partners[job] = -1;
    } else if (wanted[job][kStored] || wanted[job][kSrgb]) {
      const Image image = decodeImage(model->images[job]);
      for (const Encoding encoding : {kStored, kSrgb})
        if (wanted[job][encoding]) textures[job][encoding] = Texture2D(image, {.srgb = encoding == kSrgb});
    }
  });

  for (size_t index = 0; index < maps.size(); ++index) {
    const Material& material = model->materials[index];
    const TextureUse &occlusion = material.occlusionTexture, &other = material.metallicRoughnessTexture;
    maps[index].normalHoldsMetallicRoughness =
        maps[index].normal && partners[material.normalTexture.image] >= 0;
    maps[index].occlusionIsInMetallicRoughness =
        maps[index].metallicRoughness && occlusion.image == other.image && readAlike(occlusion, other);
  }

  if (look.sky) displaySky = displayTexture(*look.sky, threads, look.exposure);
  if (look.shading == Shading::Pbr && !look.environment)
    this->look.environment = std::make_shared<Environment>(dispatch(
        bestSimd(), [&]<Simd target>() { return makeEnvironment<target>(look.sky.get(), threads); }));
  environment = this->look.environment;
}

}  // namespace rastrum
