#include "scene/labels.h"

#include <fmt/format.h>

#include "scene/model_painter.h"

namespace rastrum {
namespace {

// What a kind counts comes in groups: the copies of a node, or the primitives of a mesh.
// This calls visit(name, size) for each group of an object.
template <class Visit>
void forEachGroup(const SceneObject& object, IdKind kind, const Visit& visit) {
  const Model& model = object.asset->model();
  if (kind == IdKind::Object) visit(object.name, 1);
  if (kind == IdKind::Node)
    for (const Node& node : model.nodes) visit(node.name, 1);
  if (kind == IdKind::Instance)
    for (const Node& node : model.nodes)
      visit(node.name, node.mesh < 0 ? 0 : std::max(int(node.instances.size()), 1));
  if (kind == IdKind::Primitive)
    for (const Mesh& mesh : model.meshes) visit(mesh.name, int(mesh.primitives.size()));
  if (kind == IdKind::Material)
    for (const Material& material : model.materials) visit(material.name, 1);
}

// `groupStarts` holds the first id in each group of the surface's object.
int idOf(const SurfaceSource& source, IdKind kind, const std::vector<int>& groupStarts) {
  switch (kind) {
    case IdKind::Node: return groupStarts[source.node];
    case IdKind::Instance: return groupStarts[source.node] + source.copy;
    case IdKind::Primitive: return groupStarts[source.mesh] + source.primitive;
    case IdKind::Material: return groupStarts[source.material];
    default: return source.object;
  }
}

}  // namespace

std::vector<IdName> idNames(const Scene& scene, IdKind kind) {
  std::vector<IdName> names;
  for (const auto& entry : scene.objects) {
    int index = 0;
    forEachGroup(entry.second, kind, [&](const std::string& name, int size) {
      for (int member = 0; member < size; ++member)
        names.push_back({kind == IdKind::Object ? entry.first : int(names.size()), entry.first, index++,
                         size == 1 ? name : fmt::format("{}[{}]", name, member)});
    });
  }
  return names;
}

Grid<int32_t> idImage(const Grid<int32_t>& surfaces, const ModelPainter& painter, IdKind kind) {
  std::map<int, std::vector<int>> groupStarts;
  int next = 0;
  for (const auto& [id, object] : painter.scene().objects)
    forEachGroup(object, kind, [&next, &starts = groupStarts[id]](const std::string&, int size) {
      starts.push_back(next);
      next += size;
    });

  std::vector<int32_t> table{-1};
  for (const SurfaceSource& source : painter.surfaceSources())
    table.push_back(idOf(source, kind, groupStarts[source.object]));
  Grid<int32_t> ids(surfaces.size());
  std::ranges::transform(surfaces.pixels(), ids.pixels().begin(),
                         [&](int32_t surface) { return table[surface + 1]; });
  return ids;
}

}  // namespace rastrum
