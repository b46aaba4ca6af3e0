// Materials (glTF 2.0, section 3.9) and their extensions. Material's own defaults are the specification's.
#include "scene/formats/gltf/textures.h"

namespace rastrum::gltf {
namespace {

// Reads the members of one object, which may be absent, over their defaults.
class Members {
 public:
  Members(JsonPart object, Textures& textures) : object_(object), textures_(textures) {}

  Members& read(const char* key, float& value) { return assign(value, float(object_[key].number(value))); }
  Members& read(const char* key, bool& value) { return assign(value, object_[key].flag(value)); }
  Members& read(const char* key, glm::vec3& value) { return assign(value, object_[key].vector(value)); }
  Members& read(const char* key, glm::vec4& value) { return assign(value, object_[key].vector(value)); }
  Members& read(const char* key, TextureUse& value) { return assign(value, textures_.use(object_[key])); }

 private:
  template <class T>
  Members& assign(T& target, const T& value) {
    target = value;
    return *this;
  }

  JsonPart object_;
  Textures& textures_;
};

void readBaseLayer(JsonPart part, Textures& textures, Material& material) {
  if (const JsonPart extension = part.extension("KHR_materials_pbrSpecularGlossiness")) {
    SpecularGlossiness& layer = material.specularGlossiness.emplace();
    Members(extension, textures)
        .read("diffuseFactor", material.baseColor)
        .read("diffuseTexture", material.baseColorTexture)
        .read("specularFactor", layer.specular)
        .read("glossinessFactor", layer.glossiness)
        .read("specularGlossinessTexture", layer.texture);
    return;
  }
  Members(part["pbrMetallicRoughness"], textures)
      .read("baseColorFactor", material.baseColor)
      .read("baseColorTexture", material.baseColorTexture)
      .read("metallicFactor", material.metallic)
      .read("roughnessFactor", material.roughness)
      .read("metallicRoughnessTexture", material.metallicRoughnessTexture);
}

void readExtensions(JsonPart part, Textures& textures, Material& material) {
  const auto extension = [&](const char* name) { return Members(part.extension(name), textures); };
  material.unlit = bool(part.extension("KHR_materials_unlit"));
  extension("KHR_materials_emissive_strength").read("emissiveStrength", material.emissiveStrength);
  extension("KHR_materials_ior").read("ior", material.ior);
  extension("KHR_materials_specular")
      .read("specularFactor", material.specular.factor)
      .read("specularTexture", material.specular.texture)
      .read("specularColorFactor", material.specular.color)
      .read("specularColorTexture", material.specular.colorTexture);
  extension("KHR_materials_clearcoat")
      .read("clearcoatFactor", material.clearcoat.factor)
      .read("clearcoatTexture", material.clearcoat.texture)
      .read("clearcoatRoughnessFactor", material.clearcoat.roughness)
      .read("clearcoatRoughnessTexture", material.clearcoat.roughnessTexture)
      .read("clearcoatNormalTexture", material.clearcoat.normalTexture);
  extension("KHR_materials_sheen")
      .read("sheenColorFactor", material.sheen.color)
      .read("sheenColorTexture", material.sheen.colorTexture)
      .read("sheenRoughnessFactor", material.sheen.roughness)
      .read("sheenRoughnessTexture", material.sheen.roughnessTexture);
  extension("KHR_materials_transmission")
      .read("transmissionFactor", material.transmission.factor)
      .read("transmissionTexture", material.transmission.texture);
  extension("KHR_materials_volume")
      .read("thicknessFactor", material.volume.thickness)
      .read("thicknessTexture", material.volume.thicknessTexture)
      .read("attenuationDistance", material.volume.attenuationDistance)
      .read("attenuationColor", material.volume.attenuationColor);
  extension("KHR_materials_iridescence")
      .read("iridescenceFactor", material.iridescence.factor)
      .read("iridescenceTexture", material.iridescence.texture)
      .read("iridescenceIor", material.iridescence.ior)
      .read("iridescenceThicknessMinimum", material.iridescence.thinnestNanometres)
      .read("iridescenceThicknessMaximum", material.iridescence.thickestNanometres)
      .read("iridescenceThicknessTexture", material.iridescence.thicknessTexture);
  extension("KHR_materials_anisotropy")
      .read("anisotropyStrength", material.anisotropy.strength)
      .read("anisotropyRotation", material.anisotropy.rotationRadians)
      .read("anisotropyTexture", material.anisotropy.texture);
}

Material readMaterial(JsonPart part, Textures& textures) {
  Material material{.name = part.name(),
                    .alphaMode = AlphaMode(part["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}))};
  readBaseLayer(part, textures, material);
  Members(part, textures)
      .read("normalTexture", material.normalTexture)
      .read("occlusionTexture", material.occlusionTexture)
      .read("emissiveFactor", material.emissive)
      .read("emissiveTexture", material.emissiveTexture)
      .read("alphaCutoff", material.alphaCutoff)
      .read("doubleSided", material.doubleSided);
  readExtensions(part, textures, material);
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
