// A model file's content as plain data, in glTF's terms whatever its format.
// Readers check every link, so each index here is in range, or -1 where a comment allows "none".
#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "raster/geometry.h"
#include "scene/animation.h"
#include "scene/bounds.h"
#include "scene/material.h"
#include "scene/model_image.h"

namespace rastrum {

// Offsets from a primitive's vertices. An array is empty or has one element per vertex.
struct MorphTarget {
  std::vector<glm::vec3> positions, normals, tangents;
  std::vector<std::vector<glm::vec2>> uvSets;
  std::vector<glm::vec4> colors;
};

// Four of the joints that move each vertex. A vertex's weights, over all its sets, add up to 1.
struct InfluenceSet {
  std::vector<glm::vec<4, uint16_t>> joints;  // In Skin::joints.
  std::vector<glm::vec4> weights;
};

struct VariantMaterial {
  int variant = 0;  // In Model::variants.
  int material = 0;
};

// One draw. A vertex array is empty when the file lacks it, and otherwise as long as `positions`.
struct Primitive {
  Topology topology = Topology::Triangles;
  std::vector<glm::vec3> positions;  // Never empty.
  std::vector<glm::vec3> normals;    // Triangles without them are lit flat.
  std::vector<glm::vec4> tangents;   // The bitangent is cross(normal, xyz) * w.
  std::vector<std::vector<glm::vec2>> uvSets;
  std::vector<glm::vec4> colors;
  bool colorsAreSrgb = false;     // True for PLY, OBJ and STL; glTF's are linear.
  std::vector<uint32_t> indices;  // Empty when the vertices are drawn in order.

  std::vector<InfluenceSet> influences;
  std::vector<MorphTarget> morphTargets;  // None, or one for each of Mesh::morphWeights.

  Bounds bounds;  // Of `positions`, before morphing and skinning.
  int material = 0;
  std::vector<VariantMaterial> variantMaterials;

  size_t elementCount() const { return indices.empty() ? positions.size() : indices.size(); }

  // Empty if it lacks that set.
  std::span<const glm::vec2> uvSet(size_t set) const {
    return set < uvSets.size() ? std::span(uvSets[set]) : std::span<const glm::vec2>();
  }

  // The vertex at a corner of one of its points, lines or triangles.
  uint32_t vertexAt(uint32_t primitive, uint32_t corner) const {
    const uint32_t position = cornerPosition(topology, primitive, corner, uint32_t(elementCount()));
    return indices.empty() ? position : indices[position];
  }

  // The material under one of Model::variants, or under none (-1).
  int materialIn(int variant) const {
    for (const VariantMaterial& choice : variantMaterials)
      if (choice.variant == variant) return choice.material;
    return material;
  }
};

// The vertices of each triangle of a list, a strip or a fan.
std::vector<uint32_t> triangleIndices(const Primitive& primitive);

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
  std::vector<float> morphWeights;
};

// Scales, then rotates, then translates.
struct Transform {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};

  glm::dmat4 matrix() const;
};

// Nodes form trees: none has two parents or is its own ancestor.
struct Node {
  std::string name;
  Transform transform;
  std::optional<glm::dmat4> matrix;  // Takes the place of `transform`.
  std::vector<int> children;
  int parent = -1, mesh = -1, skin = -1, camera = -1, light = -1;  // Each may be none.
  std::vector<float> morphWeights;                                 // Empty to use the mesh's.
  std::vector<glm::dmat4> instances;  // If any, the mesh is drawn once at each, inside the node.
  bool visible = true;                // If not, the meshes and lights of its whole tree are left out.
};

struct ModelScene {
  std::string name;
  std::vector<int> roots;
};

struct Skin {
  std::string name;
  std::vector<int> joints;                     // Nodes; never empty.
  std::vector<glm::mat4> inverseBindMatrices;  // One per joint.
};

// A camera stored in the file. It looks down its node's -Z, with +Y up.
struct ModelCamera {
  std::string name;
  bool orthographic = false;
  double fovYRadians = 0;             // Perspective only.
  std::optional<double> aspectRatio;  // Perspective only.
  glm::dvec2 halfSize{0};             // Orthographic only.
  double nearDistance = 0;
  std::optional<double> farDistance;  // None for an infinite projection.
};

// KHR_lights_punctual. A light shines down its node's -Z.
struct Light {
  enum class Kind : uint8_t { Directional, Point, Spot };

  std::string name;
  Kind kind = Kind::Directional;
  glm::vec3 color{1};
  float intensity = 1;  // Lux if directional, otherwise candela.
  float range = std::numeric_limits<float>::infinity();
  float innerConeRadians = 0, outerConeRadians = glm::quarter_pi<float>();

  bool operator==(const Light&) const = default;
};

struct Model {
  std::string format;  // "glTF", "OBJ", "STL" or "PLY".
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<ModelImage> images;
  std::vector<Node> nodes;
  std::vector<ModelScene> scenes;  // Never empty.
  int defaultScene = 0;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
  std::vector<ModelCamera> cameras;
  std::vector<Light> lights;
  std::vector<std::string> variants;         // The names of KHR_materials_variants.
  std::vector<std::string> extensions;       // Those that the file says it uses.
  std::vector<std::filesystem::path> files;  // The buffers and material libraries that were read with it.
  glm::dvec3 up{0, 1, 0};                    // By the habit of its format.
  std::vector<std::string> warnings;         // What was wrong but could be worked around, for the user.
};

}  // namespace rastrum
