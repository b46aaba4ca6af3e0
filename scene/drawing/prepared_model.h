// What is worked out once: for render settings, the sky and its light; for a model, its textures and each
// primitive's vertex arrays.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "raster/geometry.h"
#include "raster/texture.h"
#include "raster/thread_pool.h"
#include "scene/model.h"
#include "scene/render_settings.h"

namespace rastrum {

// A material's use of a texture, ready for a shader.
struct Map {
  Sampler2D sampler;
  Sampler2D sharpSampler;  // For a picture under Pbr, which is anisotropic even unasked.
  glm::mat3x2 uvTransform{1};
  bool transformsUv = false;
  int uvSlot = 0;  // In MaterialMaps::uvSets.
  float scale = 1;

  explicit operator bool() const { return bool(sampler); }
};

constexpr int kMostUvSets = 4;  // For one material.

struct MaterialMaps {
  Map baseColor, metallicRoughness, normal, occlusion, emissive;
  Map specular, specularColor, specularGlossiness;
  Map clearcoat, clearcoatRoughness, clearcoatNormal;
  Map sheenColor, sheenRoughness;
  Map transmission, thickness, diffuseTransmission, diffuseTransmissionColor;
  Map iridescence, iridescenceThickness, anisotropy;

  // If set, `normal` holds x, roughness, metalness and y, and stands in for `metallicRoughness`.
  bool normalHoldsMetallicRoughness = false;
  bool occlusionIsInMetallicRoughness = false;

  // The primitive's UV sets that become the shader's, or -1 where none is needed.
  std::array<int, kMostUvSets> uvSets{-1, -1, -1, -1};
};

// The attributes that every model shader takes, or the first few of them.
enum AttributeSlot : uint8_t {
  kPositionSlot,
  kNormalSlot,
  kColorSlot,
  kUvSlot,
  kTangentSlot = kUvSlot + kMostUvSets
};

// Fills the UV slots with the sets that the maps read. A set that is missing or empty leaves its slot alone.
void attachUvSets(std::span<const std::vector<glm::vec2>> sets, const MaterialMaps& maps, Geometry& geometry);

// A primitive with its material.
struct Surface {
  const Primitive* primitive;  // The model's, or else `completed`.
  const Material* material;
  const MaterialMaps* maps;
  Geometry geometry;
  std::shared_ptr<const Primitive> completed;  // With tangents that the file left to us.
  Indices edges;                               // If the settings show them.

  bool isTriangles, hasNormals, hasTangents, hasColors;
  float pointDiameter = 0;  // Of a cloud under Pbr, in its own units.

  // A point or a line without normals has no direction to light (glTF 2.0, section 3.7.2.1).
  bool canBeLit() const { return hasNormals || isTriangles; }
};

struct Environment;

struct PreparedSettings {
  // Takes over what it can from `previous`.
  PreparedSettings(const RenderSettings& settings, ThreadPool& threads,
                   const PreparedSettings* previous = nullptr);

  RenderSettings settings;
  std::shared_ptr<const CubeTexture> displaySky;   // If the sky is shown or mirrored.
  std::shared_ptr<const Environment> environment;  // For Pbr.
};

struct PreparedModel {
  PreparedModel(std::shared_ptr<const Model> source, const RenderSettings& settings, ThreadPool& threads);

  // Whether other settings would have given the same.
  bool suits(const RenderSettings& other) const;

  std::shared_ptr<const Model> model;
  RenderSettings settings;  // Less the sky.
  std::vector<std::string> warnings;

  std::vector<std::array<Texture2D, 2>> textures;         // For each image: as stored, and decoded from sRGB.
  std::vector<MaterialMaps> maps;                         // For each material.
  std::vector<std::vector<Surface>> surfaces;             // For each primitive of each mesh.
  std::vector<std::vector<std::vector<uint32_t>>> edges;  // Likewise.
};

// Makes the textures that the used materials read, and fills in their maps. If an image is damaged, this
// warns, and replaces the model with a copy whose materials do without it.
void prepareTextures(PreparedModel& prepared, const std::vector<bool>& used, ThreadPool& threads);

// Brings the maps of a material up to date with an animated copy of it.
void followMaterial(const Material& material, Shading shading, MaterialMaps& maps);

}  // namespace rastrum
