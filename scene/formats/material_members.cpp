#include "scene/formats/material_members.h"

namespace rastrum {
namespace {

struct MemberList {
  MemberList& in(const char* object) {
    owner = object;
    return *this;
  }

  MemberList& add(const char* key, float& factor) { return add({owner, key, {&factor, 1}}); }
  MemberList& add(const char* key, glm::vec3& factor) { return add({owner, key, {&factor.x, 3}}); }
  MemberList& add(const char* key, glm::vec4& factor) { return add({owner, key, {&factor.x, 4}}); }
  MemberList& add(const char* key, TextureUse& texture) { return add({owner, key, {}, &texture}); }
  MemberList& add(const MaterialMember& member) {
    members.push_back(member);
    return *this;
  }

  const char* owner = "";
  std::vector<MaterialMember> members;
};

void listBaseLayer(Material& material, MemberList& list) {
  if (material.specularGlossiness) {
    SpecularGlossiness& layer = *material.specularGlossiness;
    list.in("KHR_materials_pbrSpecularGlossiness")
        .add("diffuseFactor", material.baseColor)
        .add("diffuseTexture", material.baseColorTexture)
        .add("specularFactor", layer.specular)
        .add("glossinessFactor", layer.glossiness)
        .add("specularGlossinessTexture", layer.texture);
    return;
  }
  list.in("pbrMetallicRoughness")
      .add("baseColorFactor", material.baseColor)
      .add("baseColorTexture", material.baseColorTexture)
      .add("metallicFactor", material.metallic)
      .add("roughnessFactor", material.roughness)
      .add("metallicRoughnessTexture", material.metallicRoughnessTexture);
}

void listExtensions(Material& material, MemberList& list) {
  list.in("KHR_materials_emissive_strength").add("emissiveStrength", material.emissiveStrength);
  list.in("KHR_materials_ior").add("ior", material.ior);
  list.in("KHR_materials_specular")
      .add("specularFactor", material.specular.factor)
      .add("specularTexture", material.specular.texture)
      .add("specularColorFactor", material.specular.color)
      .add("specularColorTexture", material.specular.colorTexture);
  list.in("KHR_materials_clearcoat")
      .add("clearcoatFactor", material.clearcoat.factor)
      .add("clearcoatTexture", material.clearcoat.texture)
      .add("clearcoatRoughnessFactor", material.clearcoat.roughness)
      .add("clearcoatRoughnessTexture", material.clearcoat.roughnessTexture)
      .add("clearcoatNormalTexture", material.clearcoat.normalTexture);
  list.in("KHR_materials_sheen")
      .add("sheenColorFactor", material.sheen.color)
      .add("sheenColorTexture", material.sheen.colorTexture)
      .add("sheenRoughnessFactor", material.sheen.roughness)
      .add("sheenRoughnessTexture", material.sheen.roughnessTexture);
  list.in("KHR_materials_transmission")
      .add("transmissionFactor", material.transmission.factor)
      .add("transmissionTexture", material.transmission.texture);
  list.in("KHR_materials_volume")
      .add("thicknessFactor", material.volume.thickness)
      .add("thicknessTexture", material.volume.thicknessTexture)
      .add("attenuationDistance", material.volume.attenuationDistance)
      .add("attenuationColor", material.volume.attenuationColor);
  list.in("KHR_materials_iridescence")
      .add("iridescenceFactor", material.iridescence.factor)
      .add("iridescenceTexture", material.iridescence.texture)
      .add("iridescenceIor", material.iridescence.ior)
      .add("iridescenceThicknessMinimum", material.iridescence.thinnestNanometres)
      .add("iridescenceThicknessMaximum", material.iridescence.thickestNanometres)
      .add("iridescenceThicknessTexture", material.iridescence.thicknessTexture);
  list.in("KHR_materials_anisotropy")
      .add("anisotropyStrength", material.anisotropy.strength)
      .add("anisotropyRotation", material.anisotropy.rotationRadians)
      .add("anisotropyTexture", material.anisotropy.texture);
  list.in("KHR_materials_diffuse_transmission")
      .add("diffuseTransmissionFactor", material.diffuseTransmission.factor)
      .add("diffuseTransmissionTexture", material.diffuseTransmission.texture)
      .add("diffuseTransmissionColorFactor", material.diffuseTransmission.color)
      .add("diffuseTransmissionColorTexture", material.diffuseTransmission.colorTexture);
  list.in("KHR_materials_dispersion").add("dispersion", material.dispersion);
}

}  // namespace

std::vector<MaterialMember> membersOf(Material& material) {
  MemberList list;
  listBaseLayer(material, list);
  list.in("")
      .add("normalTexture", material.normalTexture)
      .add("occlusionTexture", material.occlusionTexture)
      .add("emissiveFactor", material.emissive)
      .add("emissiveTexture", material.emissiveTexture)
      .add("alphaCutoff", material.alphaCutoff);
  listExtensions(material, list);
  return std::move(list.members);
}

}  // namespace rastrum
