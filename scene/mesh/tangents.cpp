// A baked normal map is only right in the frame that it was baked in. That is MikkTSpace's (Mikkelsen,
// "Simulation of Wrinkled Surfaces Revisited", 2008): each face's tangent, flattened against the vertex's
// normal and weighed by the face's angle there, summed over the faces of one handedness.
#include "scene/mesh/tangents.h"

#include <tuple>

#include "scene/mesh/equal_positions.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/mesh/repair.h"
#include "scene/mesh/vertex_welder.h"

namespace rastrum {
namespace {

void appendCopies(Primitive& mesh, std::span<const uint32_t> vertices) {
  const auto append = [&](auto& array) {
    if (array.empty()) return;
    array.reserve(array.size() + vertices.size());
    for (const uint32_t vertex : vertices) array.push_back(array[vertex]);
  };
  append(mesh.positions);
  append(mesh.normals);
  append(mesh.colors);
  for (std::vector<glm::vec2>& set : mesh.uvSets) append(set);
  for (InfluenceSet& set : mesh.influences) {
    append(set.joints);
    append(set.weights);
  }
}

// What one corner adds to its vertex's tangent, and in w the handedness.
glm::dvec4 cornerTangent(const MappedTriangles& mesh, size_t corner) {
  const auto vertex = [&](size_t step) { return mesh.indices[corner - corner % 3 + (corner + step) % 3]; };
  const auto edge = [&](size_t step) {
    return std::pair(glm::dvec3(mesh.positions[vertex(step)]) - glm::dvec3(mesh.positions[vertex(0)]),
                     glm::dmat2(mesh.uvTransform) *
                         (glm::dvec2(mesh.uvs[vertex(step)]) - glm::dvec2(mesh.uvs[vertex(0)])));
  };
  const auto [toNext, uvToNext] = edge(1);
  const auto [toLast, uvToLast] = edge(2);
  const double uvArea = uvToNext.x * uvToLast.y - uvToLast.x * uvToNext.y;

  const glm::dvec3 normal = unitOrZero(mesh.normals[vertex(0)]);
  const auto flattened = [&](const glm::dvec3& vector) { return vector - normal * glm::dot(normal, vector); };
  const glm::dvec3 tangent = unitOrZero(flattened(toNext * uvToLast.y - toLast * uvToNext.y) * uvArea);
  // v runs down the image, so a face that is not mirrored winds the other way there.
  const bool isMirrored = glm::dot(glm::cross(toNext, toLast), normal) * uvArea > 0;
  return {tangent * quarterTurnsBetween(flattened(toNext), flattened(toLast)), isMirrored ? -1 : 1};
}

void addTangents(Primitive& mesh, const TextureUse& map) {
  // Corners with the same position, normal, UV and handedness share a tangent, even if not a vertex.
  const std::vector<uint32_t> points = firstEqualPositions(mesh.positions);
  VertexWelder<std::tuple<glm::vec3, glm::vec2, double>> groups;
  std::vector<glm::dvec3> sums;
  const MappedTriangles triangles{mesh.indices, mesh.positions, mesh.normals, mesh.uvSets[map.uvSet],
                                  map.uvTransform};

  constexpr uint32_t kNone = UINT32_MAX;
  std::vector<uint32_t> indices = mesh.indices, groupOf(points.size(), kNone), copyOf = groupOf, copied;
  const auto handednessOf = [&](uint32_t group) { return std::get<double>(groups.attributes()[group]); };
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const glm::dvec4 tangent = cornerTangent(triangles, corner);
    const uint32_t vertex = indices[corner];
    const auto findGroup = [&] {
      return groups.vertexFor(points[vertex],
                              {mesh.normals[vertex], mesh.uvSets[map.uvSet][vertex], tangent.w});
    };
    if (groupOf[vertex] == kNone) groupOf[vertex] = findGroup();
    if (handednessOf(groupOf[vertex]) != tangent.w) {
      if (copyOf[vertex] == kNone) {
        copyOf[vertex] = uint32_t(groupOf.size());
        groupOf.push_back(findGroup());
        copied.push_back(vertex);
      }
      indices[corner] = copyOf[vertex];
    }
    sums.resize(groups.points().size(), glm::dvec3(0));
    sums[groupOf[indices[corner]]] += glm::dvec3(tangent);
  }

  mesh.indices = std::move(indices);
  appendCopies(mesh, copied);
  mesh.tangents.assign(groupOf.size(), {0, 0, 0, 1});
  for (size_t vertex = 0; vertex < groupOf.size(); ++vertex)
    if (const uint32_t group = groupOf[vertex]; group != kNone)
      mesh.tangents[vertex] = {unitOrZero(sums[group]), handednessOf(group)};
}

}  // namespace

std::optional<Primitive> withTangents(const Primitive& primitive, const TextureUse& normalMap) {
  if (!normalMap || primitive.uvSet(normalMap.uvSet).empty() || primitive.normals.empty() ||
      !primitive.tangents.empty() || !primitive.morphTargets.empty() || cornerCount(primitive.topology) != 3)
    return std::nullopt;
  // A surface has about two triangles for each vertex. Far more would only cost time and memory.
  constexpr size_t kMostTrianglesPerVertex = 8;
  if (primitiveCount(primitive.topology, primitive.elementCount()) >
      kMostTrianglesPerVertex * primitive.positions.size())
    return std::nullopt;
  Primitive mesh = primitive;
  mesh.topology = Topology::Triangles;
  mesh.indices = triangleIndices(primitive);
  if (mesh.indices.empty()) return std::nullopt;
  addTangents(mesh, normalMap);
  return mesh;
}

void fillMissingTangents(const MappedTriangles& mesh, std::span<glm::vec4> tangents) {
  std::vector<glm::dvec4> sums(tangents.size(), glm::dvec4(0));
  for (size_t corner = 0; corner < mesh.indices.size() && !mesh.uvs.empty(); ++corner)
    if (isMissing(tangents[mesh.indices[corner]])) sums[mesh.indices[corner]] += cornerTangent(mesh, corner);
  for (size_t vertex = 0; vertex < tangents.size(); ++vertex)
    if (isMissing(tangents[vertex]))
      tangents[vertex] = {unitOrZero(sums[vertex]), sums[vertex].w < 0 ? -1 : 1};
}

}  // namespace rastrum
