// How a surface looks: glTF's metallic-roughness material and its extensions, with their defaults.
// Colour factors are linear. A texture multiplies the factor beside it.
#pragma once

#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <optional>
#include <string>

#include "raster/sampler.h"

namespace rastrum {

// KHR_texture_transform: scales, then turns counter-clockwise as seen with V pointing down, then moves.
struct UvPlacement {
  glm::dvec2 offset{0};
  double rotationRadians = 0;
  glm::dvec2 scale{1};

  bool operator==(const UvPlacement&) const = default;
};

// A material's use of an image. UV (0, 0) is the image's top left corner.
struct TextureUse {
  int image = -1;  // In Model::images, or -1 for no texture.
  Sampling sampling;
  int uvSet = 0;               // In Primitive::uvSets. A primitive may lack that set.
  glm::mat3x2 uvTransform{1};  // Sample at uvTransform * vec3(uv, 1).
  float scale = 1;             // A normal map's scale, or an occlusion map's strength.
  UvPlacement placement;       // What a glTF file made uvTransform from.
  bool moves = false;          // An animation changes that.

  // Sets the placement, and uvTransform from it.
  void place(const UvPlacement& where);

  explicit operator bool() const { return image >= 0; }
  bool operator==(const TextureUse&) const = default;
};

enum class AlphaMode : uint8_t { Opaque, Mask, Blend };

// KHR_materials_specular
struct Specular {
  float factor = 1;
  TextureUse texture;  // Alpha.
  glm::vec3 color{1};
  TextureUse colorTexture;  // sRGB.
};

// KHR_materials_clearcoat
struct Clearcoat {
  float factor = 0;
  TextureUse texture;  // Red.
  float roughness = 0;
  TextureUse roughnessTexture;  // Green.
  TextureUse normalTexture;
};

// KHR_materials_sheen
struct Sheen {
  glm::vec3 color{0};
  TextureUse colorTexture;  // sRGB.
  float roughness = 0;
  TextureUse roughnessTexture;  // Alpha.
};

// KHR_materials_transmission
struct Transmission {
  float factor = 0;
  TextureUse texture;  // Red.
};

// KHR_materials_diffuse_transmission
struct DiffuseTransmission {
  float factor = 0;
  TextureUse texture;  // Alpha.
  glm::vec3 color{1};
  TextureUse colorTexture;  // sRGB.
};

// KHR_materials_volume
struct Volume {
  float thickness = 0;          // In the mesh's units; 0 is a thin wall.
  TextureUse thicknessTexture;  // Green.
  float attenuationDistance = std::numeric_limits<float>::infinity();
  glm::vec3 attenuationColor{1};
};

// KHR_materials_iridescence
struct Iridescence {
  float factor = 0;
  TextureUse texture;  // Red.
  float ior = 1.3f;
  float thinnestNanometres = 100, thickestNanometres = 400;
  TextureUse thicknessTexture;  // Green.
};

// KHR_materials_anisotropy
struct Anisotropy {
  float strength = 0;
  float rotationRadians = 0;
  TextureUse texture;  // Direction in red and green, strength in blue.
};

// KHR_materials_pbrSpecularGlossiness. Its diffuse factor and texture are the material's base colour.
struct SpecularGlossiness {
  glm::vec3 specular{1};
  float glossiness = 1;
  TextureUse texture;  // Specular in sRGB, glossiness in alpha.
};

struct Material {
  std::string name;

  glm::vec4 baseColor{1};
  TextureUse baseColorTexture;  // sRGB, with linear alpha.
  float metallic = 1;
  float roughness = 1;
  TextureUse metallicRoughnessTexture;  // Roughness in green, metallic in blue.
  TextureUse normalTexture;
  TextureUse occlusionTexture;  // Red.
  glm::vec3 emissive{0};
  float emissiveStrength = 1;
  TextureUse emissiveTexture;  // sRGB.

  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5f;
  bool doubleSided = false;
  bool unlit = false;

  float ior = 1.5f;
  Specular specular;
  Clearcoat clearcoat;
  Sheen sheen;
  Transmission transmission;
  Volume volume;
  Iridescence iridescence;
  Anisotropy anisotropy;
  DiffuseTransmission diffuseTransmission;
  float dispersion = 0;                                  // KHR_materials_dispersion: 20 over the Abbe number.
  std::optional<SpecularGlossiness> specularGlossiness;  // Takes the place of metallic and roughness.

  // The base colour as an OBJ or STL file stores it, sRGB or not. The classic shadings take it if it is set.
  std::optional<glm::vec3> storedColor;
};

}  // namespace rastrum
