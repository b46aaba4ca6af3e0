#include "scene/mesh/polygon_mesh.h"

#include <algorithm>
#include <utility>

#include "scene/formats/large_vector.h"
#include "scene/mesh/equal_positions.h"
#include "scene/mesh/triangulate.h"
#include "scene/mesh/twin_faces.h"
#include "scene/mesh/vertex_picker.h"

namespace rastrum {
namespace {

// Moves the faces that lie back to back into parts of their own, which are to show only their fronts.
void separateTwins(PolygonMesh& mesh) {
  const std::vector<bool> twins = findTwinFaces(mesh.vertices.positions, mesh.corners, mesh.faceSizes);
  if (twins.empty()) return;
  const int count = int(mesh.parts.size());
  for (int part = 0; part < count; ++part)
    mesh.parts.push_back(
        {.object = mesh.parts[part].object, .material = mesh.parts[part].material, .holdsTwins = true});

  size_t face = 0;
  for (const PolygonMesh::Run& run : std::exchange(mesh.runs, {}))
    for (const size_t end = face + run.faces; face < end; ++face) {
      // In one smoothing group, the normals of twins would cancel.
      if (twins[face])
        mesh.extendRuns(count + run.part, run.group == kFlatGroup ? kFlatGroup : kCreasedGroup);
      else
        mesh.extendRuns(run.part, run.group);
    }
}

// Turns the faces into `vertices.indices`. Runs count triangles from then on.
void triangulate(PolygonMesh& mesh) {
  std::vector<uint32_t> corners = std::move(mesh.corners);
  const std::vector<uint32_t> sizes = std::move(mesh.faceSizes);
  std::vector<uint32_t>& triangles = mesh.vertices.indices;
  if (corners.size() == 3 * sizes.size()) {
    triangles = std::move(corners);
    return;
  }
  reserveLarge(triangles, 3 * (corners.size() - 2 * sizes.size()));
  Triangulator triangulator(mesh.vertices.positions);
  size_t face = 0, corner = 0;
  for (PolygonMesh::Run& run : mesh.runs) {
    const size_t before = triangles.size();
    for (const size_t end = face + run.faces; face < end; corner += sizes[face++])
      triangulator.add(std::span(corners).subspan(corner, sizes[face]), triangles);
    run.faces = (triangles.size() - before) / 3;
  }
}

bool isZero(const glm::vec3& normal) { return normal == glm::vec3(0); }

void completeNormals(PolygonMesh& mesh, ThreadPool* threads) {
  const auto allIn = [&](uint32_t group) {
    return std::ranges::all_of(mesh.runs, [&](const PolygonMesh::Run& run) { return run.group == group; });
  };
  // Triangles without normals are lit flat as they are.
  const std::vector<glm::vec3>& normals = mesh.vertices.normals;
  if (mesh.runs.empty() || (normals.empty() ? allIn(kFlatGroup) : std::ranges::none_of(normals, isZero)))
    return;

  std::vector<uint32_t> groups;
  // Patches, and scans cut into pieces, repeat the vertices along their borders, where no seam should show.
  if (allIn(kCreasedGroup))
    mesh.pointOfVertex = firstEqualPositions(mesh.vertices.positions);
  else
    for (const PolygonMesh::Run& run : mesh.runs) groups.insert(groups.end(), run.faces, run.group);
  addSmoothNormals(mesh.vertices, mesh.pointOfVertex, groups, threads);
}

void shareOutTriangles(PolygonMesh& mesh) {
  std::vector<uint32_t> all = std::move(mesh.vertices.indices);
  if (mesh.runs.size() == 1) {
    mesh.parts[mesh.runs[0].part].triangles = std::move(all);
    return;
  }
  auto next = all.begin();
  for (const PolygonMesh::Run& run : mesh.runs) {
    std::vector<uint32_t>& triangles = mesh.parts[run.part].triangles;
    triangles.insert(triangles.end(), next, next + 3 * run.faces);
    next += 3 * run.faces;
  }
}

Primitive extract(const Primitive& from, std::vector<uint32_t> indices, VertexPicker& picker) {
  const std::span<const uint32_t> picked = picker.pick(indices, from.positions.size());
  picker.renumber(indices);
  const auto gather = [&]<class T>(const std::vector<T>& array) {
    std::vector<T> result = largeVector<T>(array.empty() ? 0 : picked.size());
    for (size_t i = 0; i < result.size(); ++i) result[i] = array[picked[i]];
    return result;
  };
  Primitive primitive{.positions = gather(from.positions),
                      .normals = gather(from.normals),
                      .colors = gather(from.colors),
                      .indices = std::move(indices)};
  for (const std::vector<glm::vec2>& uvs : from.uvSets) primitive.uvSets.push_back(gather(uvs));
  return primitive;
}

void addPrimitive(Primitive primitive, Topology topology, int material, Mesh& mesh) {
  primitive.topology = topology;
  primitive.material = material;
  primitive.colorsAreSrgb = true;
  primitive.bounds = boundsOf(primitive.positions);
  mesh.primitives.push_back(std::move(primitive));
}

void addObjects(PolygonMesh mesh, Model& model) {
  std::vector<Mesh> objects(mesh.objects.size());
  std::vector<size_t> firstTwins(objects.size());  // Twins come last among an object's primitives.
  VertexPicker picker;
  for (PolygonMesh::Part& part : mesh.parts) {
    const auto add = [&](std::vector<uint32_t>& indices, Topology topology) {
      if (indices.empty()) return;
      addPrimitive(extract(mesh.vertices, std::move(indices), picker), topology, part.material,
                   objects[part.object]);
    };
    add(part.triangles, Topology::Triangles);
    add(part.lines, Topology::Lines);
    add(part.points, Topology::Points);
    if (!part.holdsTwins) firstTwins[part.object] = objects[part.object].primitives.size();
  }
  if (std::ranges::all_of(objects, [](const Mesh& object) { return object.primitives.empty(); })) {
    const PolygonMesh::Part& part = mesh.parts[0];
    addPrimitive(std::move(mesh.vertices), Topology::Points, part.material, objects[part.object]);
    firstTwins[part.object] = 1;
  }

  std::vector<Primitive*> twins;
  for (size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].primitives.empty()) continue;
    objects[i].name = std::move(mesh.objects[i]);
    addObject(std::move(objects[i]), mesh.origin, model);
    for (Primitive& twin : std::span(model.meshes.back().primitives).subspan(firstTwins[i]))
      twins.push_back(&twin);
  }
  changeMaterials(model, twins, [](Material& material) { material.doubleSided = false; });
}

}  // namespace

void addToModel(PolygonMesh mesh, LoadContext& context, Model& model) {
  if (mesh.vertices.positions.empty()) throw Error("it holds no vertices");
  if (mesh.corners.size() > kMaxVertices || mesh.vertices.positions.size() > kMaxVertices)
    throw Error("it has more than the limit of {} vertices or corners", kMaxVertices);
  separateTwins(mesh);
  triangulate(mesh);
  context.reportProgress(0.7);
  completeNormals(mesh, context.threads());
  context.reportProgress(0.9);
  shareOutTriangles(mesh);

  addObjects(std::move(mesh), model);
}

void changeMaterials(Model& model, std::span<Primitive* const> primitives,
                     const std::function<void(Material&)>& change) {
  std::vector<int> otherUsers(model.materials.size()), changed(model.materials.size(), -1);
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives) ++otherUsers[primitive.material];
  for (const Primitive* primitive : primitives) --otherUsers[primitive->material];

  for (Primitive* primitive : primitives) {
    const int old = primitive->material;
    if (changed[old] < 0) {
      changed[old] = otherUsers[old] == 0 ? old : int(model.materials.size());
      if (changed[old] != old) model.materials.push_back(model.materials[old]);
      change(model.materials[changed[old]]);
    }
    primitive->material = changed[old];
  }
}

glm::vec3 unitOrZero(const glm::dvec3& normal) {
  const double length = glm::length(normal);
  return length > 0 && std::isfinite(length) ? normal / length : glm::dvec3(0);
}

void scaleColors(std::span<glm::vec4> colors, bool whole) {
  float highest = 0;
  for (const glm::vec4& color : colors) highest = std::max({highest, color.r, color.g, color.b});
  const float white = highest > 255 ? 65535 : whole || highest >= 2 ? 255 : 1;
  for (glm::vec4& color : colors) color = glm::vec4(glm::vec3(color) / white, color.a);
}

Material plainMaterial(bool colored) {
  return {.name = "default",
          .baseColor = colored ? glm::vec4(1) : glm::vec4(0.6f, 0.6f, 0.6f, 1),
          .metallic = 0,
          .roughness = 0.6f,
          .doubleSided = true};
}

void addObject(Mesh mesh, const glm::dvec3& origin, Model& model) {
  model.scenes.resize(1);
  model.scenes[0].roots.push_back(int(model.nodes.size()));
  model.nodes.push_back(
      {.name = mesh.name, .transform = {.translation = origin}, .mesh = int(model.meshes.size())});
  model.meshes.push_back(std::move(mesh));
}

}  // namespace rastrum
