#include "scene/mesh_arrays.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "raster/error.h"
#include "scene/mesh/local_origin.h"
#include "scene/mesh/polygon_mesh.h"
#include "scene/mesh/repair.h"

namespace rastrum {
namespace {

void checkArrays(const MeshArrays& arrays) {
  const size_t vertices = arrays.vertices.size(), corners = arrays.corners;
  if (corners < 1 || corners > 3) throw Error("a face has 1, 2 or 3 corners, not {}", arrays.corners);
  if (arrays.faces.size() % corners != 0)
    throw Error("{} indices do not make faces of {} corners", arrays.faces.size(), corners);
  const auto checkLength = [](const char* name, size_t length, size_t wanted, const char* owners) {
    if (length != 0 && length != wanted)
      throw Error("there are {} {} for {} {}", length, name, wanted, owners);
  };
  checkLength("normals", arrays.normals.size(), vertices, "vertices");
  checkLength("UVs", arrays.uvs.size(), vertices, "vertices");
  checkLength("colours", arrays.colors.size(), vertices, "vertices");
  checkLength("face colours", arrays.faceColors.size(), arrays.faces.size() / corners, "faces");

  const auto wrong =
      std::ranges::find_if(arrays.faces, [&](int64_t index) { return size_t(index) >= vertices; });
  if (wrong != arrays.faces.end())
    throw Error("face {} has the index {}, but there are {} vertices, numbered from 0",
                (wrong - arrays.faces.begin()) / corners, *wrong, vertices);
}

// Gives each vertex the mean of its faces' normals, by area. Returns how well those agree: 1 on a plane,
// about 0.6 on a cube.
double addVertexNormals(Primitive& mesh) {
  std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
  double apart = 0, together = 0;
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const uint32_t* face = &mesh.indices[first];
    const glm::dvec3 origin = mesh.positions[face[0]];
    const glm::dvec3 normal = glm::cross(glm::dvec3(mesh.positions[face[1]]) - origin,
                                         glm::dvec3(mesh.positions[face[2]]) - origin);
    const double length = glm::length(normal);
    if (!std::isfinite(length)) continue;
    for (int corner = 0; corner < 3; ++corner) sums[face[corner]] += normal;
    apart += 3 * length;
  }
  mesh.normals.resize(sums.size());
  for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
    const double length = glm::length(sums[vertex]);
    mesh.normals[vertex] = sums[vertex] * (length > 0 ? 1 / length : 0);
    together += length;
  }
  return apart > 0 ? together / apart : 1;
}

// Each face gets vertices of its own.
void colorFaces(Primitive& mesh, const MeshArrays& arrays) {
  const auto unshare = [&]<class Value>(std::vector<Value>& values) {
    if (values.empty()) return;
    std::vector<Value> ofCorners(mesh.indices.size());
    std::ranges::transform(mesh.indices, ofCorners.begin(), [&](uint32_t vertex) { return values[vertex]; });
    values = std::move(ofCorners);
  };
  unshare(mesh.positions);
  unshare(mesh.normals);
  for (auto& uvs : mesh.uvSets) unshare(uvs);
  mesh.colors.clear();
  for (const glm::vec4& color : arrays.faceColors)
    mesh.colors.insert(mesh.colors.end(), arrays.corners, color);
  mesh.indices.clear();
}

Primitive primitiveOf(const MeshArrays& arrays, const glm::dvec3& origin) {
  constexpr std::array kTopologies{Topology::Points, Topology::Lines, Topology::Triangles};
  constexpr double kAngularBelow = 0.9;
  Primitive mesh{.topology = kTopologies[arrays.corners - 1],
                 .positions = relativeTo(origin, arrays.vertices),
                 .normals = {arrays.normals.begin(), arrays.normals.end()},
                 .colors = {arrays.colors.begin(), arrays.colors.end()},
                 .colorsAreSrgb = true,
                 .indices = {arrays.faces.begin(), arrays.faces.end()}};
  if (!arrays.uvs.empty()) mesh.uvSets.emplace_back(arrays.uvs.begin(), arrays.uvs.end());
  if (arrays.corners == 3 && mesh.normals.empty() && arrays.smooth != false) {
    const double agreement = addVertexNormals(mesh);
    if (!arrays.smooth && agreement < kAngularBelow) mesh.normals.clear();
  }
  if (!arrays.faceColors.empty()) colorFaces(mesh, arrays);
  mesh.bounds = boundsOf(mesh.positions);
  return mesh;
}

}  // namespace

Model modelOf(const MeshArrays& arrays) {
  checkArrays(arrays);
  const auto colors = arrays.faceColors.empty() ? arrays.colors : arrays.faceColors;
  Model model{.materials = {plainMaterial(!colors.empty())}, .scenes = {ModelScene()}};
  if (std::ranges::any_of(colors, [](const glm::vec4& color) { return color.a < 1; }))
    model.materials[0].alphaMode = AlphaMode::Blend;
  if (arrays.vertices.empty() || (arrays.corners > 1 && arrays.faces.empty())) return model;

  const glm::dvec3 origin = localOrigin(arrays.vertices);
  Mesh mesh;
  mesh.primitives.push_back(primitiveOf(arrays, origin));
  addObject(std::move(mesh), origin, model);
  repairModel(model, nullptr);
  return model;
}

}  // namespace rastrum
