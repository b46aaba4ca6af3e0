// Materials (glTF 2.0, section 3.9) and their extensions. Material's own defaults are the specification's.
#include <algorithm>
#include <array>

#include "scene/formats/gltf/textures.h"
#include "scene/formats/material_members.h"

namespace rastrum::gltf {
namespace {

// A factor that is absent keeps its default.
void readFactor(JsonPart part, std::span<float> numbers) {
  if (!part) return;
  std::array<double, 4> values{};
  if (numbers.size() == 1)
    values[0] = part.number();
  else
    part.readNumbers(std::span(values).first(numbers.size()));
  std::copy_n(values.begin(), numbers.size(), numbers.begin());
}

TextureUse readTextureUse(JsonPart info, Textures& textures) {
  TextureUse use = textures.use(info);
  if (const JsonPart transform = info.extension("KHR_texture_transform"))
    use.place({transform["offset"].vector(glm::dvec2(0)), transform["rotation"].number(),
               transform["scale"].vector(glm::dvec2(1))});
  return use;
}

Material readMaterial(JsonPart part, Textures& textures) {
  Material material{.name = part.name(),
                    .alphaMode = AlphaMode(part["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"})),
                    .doubleSided = part["doubleSided"].flag(),
                    .unlit = bool(part.extension("KHR_materials_unlit"))};
  if (part.extension("KHR_materials_pbrSpecularGlossiness")) material.specularGlossiness.emplace();
  for (const MaterialMember& member : membersOf(material)) {
    const JsonPart owner = member.isInExtension() ? part.extension(member.owner)
                           : *member.owner != 0   ? part[member.owner]
                                                  : part;
    if (member.texture != nullptr)
      *member.texture = readTextureUse(owner[member.key], textures);
    else
      readFactor(owner[member.key], member.numbers);
  }
  return material;
}

}  // namespace

void readMaterials(const Source& source, Model& model) {
  Textures textures(source, model.images);
  for (const JsonPart& part : source.itemsFor<Material>(source.root["materials"], "materials"))
    model.materials.push_back(readMaterial(part, textures));
  for (const JsonPart& variant : source.root.extension("KHR_materials_variants")["variants"].items())
    model.variants.push_back(variant.name());
}

}  // namespace rastrum::gltf
