#include "scene/mesh/repair.h"

#include <algorithm>

#include "raster/thread_pool.h"
#include "scene/formats/material_members.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/mesh/tangents.h"

namespace rastrum {
namespace {

void finiteOr(float fallback, float& value) {
  if (!std::isfinite(value)) value = fallback;
}

template <int kLength>
void finiteOr(float fallback, glm::vec<kLength, float>& vector) {
  for (int i = 0; i < kLength; ++i) finiteOr(fallback, vector[i]);
}

template <class Element>
void finiteOr(float fallback, std::vector<Element>& array) {
  for (Element& element : array) finiteOr(fallback, element);
}

// Each face counts by its area. A vertex of no face gets zero.
void fillMissingNormals(std::span<const uint32_t> triangles, std::span<const glm::vec3> positions,
                        std::span<glm::vec3> normals) {
  std::vector<glm::dvec3> sums(normals.size(), glm::dvec3(0));
  for (size_t first = 0; first < triangles.size(); first += 3) {
    const auto corner = [&](size_t i) { return glm::dvec3(positions[triangles[first + i]]); };
    const glm::dvec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (!std::isfinite(face.x + face.y + face.z)) continue;
    for (const uint32_t vertex : triangles.subspan(first, 3)) sums[vertex] += face;
  }
  for (size_t vertex = 0; vertex < normals.size(); ++vertex)
    if (isMissing(normals[vertex])) normals[vertex] = unitOrZero(sums[vertex]);
}

// `vertices` is the primitive itself, or what deforming has made of it.
template <class Vertices>
void fillMissing(const Primitive& primitive, const TextureUse& normalMap, Vertices& vertices) {
  const bool lacksNormals = std::ranges::any_of(vertices.normals, isMissing),
             lacksTangents = std::ranges::any_of(vertices.tangents, isMissing);
  if (!lacksNormals && !lacksTangents) return;
  const auto triangles =
      cornerCount(primitive.topology) == 3 ? triangleIndices(primitive) : std::vector<uint32_t>();
  if (lacksNormals) fillMissingNormals(triangles, vertices.positions, vertices.normals);
  if (lacksTangents)
    fillMissingTangents({triangles, vertices.positions, vertices.normals, primitive.uvSet(normalMap.uvSet),
                         normalMap.uvTransform},
                        vertices.tangents);
}

void repairPrimitive(Primitive& primitive, const Material& material) {
  finiteOr(0, primitive.uvSets);
  finiteOr(1, primitive.colors);
  for (MorphTarget& target : primitive.morphTargets) {
    finiteOr(0, target.uvSets);
    finiteOr(0, target.colors);
  }
  if (std::ranges::all_of(primitive.normals, isMissing)) primitive.normals.clear();
  if (primitive.normals.empty() || std::ranges::all_of(primitive.tangents, isMissing))
    primitive.tangents.clear();
  fillMissing(primitive, material.normalTexture, primitive);
}

void repairTextureUse(TextureUse& use) {
  finiteOr(1, use.scale);
  const glm::vec2 sum = use.uvTransform * glm::vec3(1);
  if (!std::isfinite(sum.x + sum.y)) use.place({});
}

void repairMaterial(Material& material) {
  Material plain;
  if (material.specularGlossiness) plain.specularGlossiness.emplace();
  const std::vector<MaterialMember> members = membersOf(material), defaults = membersOf(plain);
  for (size_t member = 0; member < members.size(); ++member) {
    if (members[member].texture != nullptr) repairTextureUse(*members[member].texture);
    for (size_t i = 0; i < members[member].numbers.size(); ++i)
      finiteOr(defaults[member].numbers[i], members[member].numbers[i]);
  }
  if (material.storedColor) finiteOr(1, *material.storedColor);
}

void repairLight(Light& light) {
  const Light plain;
  finiteOr(1, light.color);
  finiteOr(plain.intensity, light.intensity);
  finiteOr(plain.innerConeRadians, light.innerConeRadians);
  finiteOr(plain.outerConeRadians, light.outerConeRadians);
}

}  // namespace

void repairModel(Model& model, ThreadPool* threads) {
  for (Material& material : model.materials) repairMaterial(material);
  for (Light& light : model.lights) repairLight(light);
  for (Node& node : model.nodes) finiteOr(0, node.morphWeights);
  std::vector<Primitive*> primitives;
  for (Mesh& mesh : model.meshes) {
    finiteOr(0, mesh.morphWeights);
    for (Primitive& primitive : mesh.primitives) primitives.push_back(&primitive);
  }
  ThreadPool alone(1);
  (threads ? *threads : alone).forEach(primitives.size(), [&](size_t number, int) {
    repairPrimitive(*primitives[number], model.materials[primitives[number]->material]);
  });
}

void fillMissingDirections(const Primitive& primitive, const Material& material, DeformedVertices& vertices) {
  fillMissing(primitive, material.normalTexture, vertices);
}

}  // namespace rastrum
