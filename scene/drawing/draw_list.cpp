#include "scene/drawing/draw_list.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/drawing/stray_vertices.h"
#include "scene/mesh/repair.h"
#include "scene/posing/world_bounds.h"

namespace rastrum {
namespace {

glm::dmat3 absolute(const glm::dmat3& m) { return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2])}; }

// The inverse transpose, up to a positive factor. As cofactors it exists even for a flattening scale, and it
// is brought to about unit size so that shaders can square its results at any scale of model.
glm::mat3 normalMatrixOf(const glm::dmat3& m, bool mirrored) {
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  return size > 0 ? cofactors * ((mirrored ? -3 : 3) / size) : glm::dmat3(0);
}

Geometry withVertices(const Surface& surface, const DeformedVertices& vertices) {
  Geometry geometry = surface.geometry;
  auto& attributes = geometry.attributes;
  attributes[kPositionSlot] = vertices.positions;
  if (surface.hasNormals) attributes[kNormalSlot] = vertices.normals;
  if (surface.hasTangents) attributes[kTangentSlot] = vertices.tangents;
  if (!vertices.colors.empty()) attributes[kColorSlot] = vertices.colors;
  attachUvSets(vertices.uvSets, *surface.maps, geometry);
  return geometry;
}

// The part of an item that all of a mesh's surfaces share.
DrawItem placeItem(const Model& model, const Instance& instance) {
  const glm::dmat3 linear(instance.world);
  const bool mirrored = glm::determinant(linear) < 0;
  const std::string& nodeName = model.nodes[instance.node].name;
  return {.label = nodeName.empty() ? model.meshes[instance.mesh].name : nodeName,
          .node = instance.node,
          .linear = linear,
          .origin = instance.world[3],
          .normalMatrix = normalMatrixOf(linear, mirrored),
          .mirrored = mirrored,
          .jointScale = instance.jointScale};
}

}  // namespace

// Each plane is w plus or minus one coordinate (Gribb and Hartmann, 2001). The sides stand a little outside,
// for points and lines that reach in.
Frustum::Frustum(const glm::dmat4& worldToClip) {
  const glm::dmat4 rows = glm::transpose(worldToClip);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec4 limit = rows[3] * (axis < 2 ? 1.02 : 1.0);
    planes_[2 * axis] = limit + rows[axis];
    planes_[2 * axis + 1] = limit - rows[axis];
  }
}

bool Frustum::misses(const DrawItem& item) const {
  for (const glm::dvec4& plane : planes_) {
    const glm::dvec3 normal(plane);
    if (glm::dot(normal, item.centre) + plane.w + glm::dot(glm::abs(normal), item.halfSize) < 0) return true;
  }
  return false;
}

void DrawList::deformAll(const PreparedModel& prepared, ThreadPool& threads) {
  std::vector<Deformation> deformations;
  for (const Instance& instance : pose.instances())
    for (const Surface& surface : prepared.surfaces[instance.mesh]) {
      if (!isDeformed(*surface.primitive, instance)) continue;
      if (deformations.size() == deformed_.size()) deformed_.emplace_back();
      deformations.push_back({surface.primitive, &instance, &deformed_[deformations.size()].vertices});
    }
  deform(deformations, threads);
  for (const auto& [primitive, instance, vertices] : deformations)
    if (vertices->lacksDirections)
      fillMissingDirections(
          *primitive, prepared.model->materials[primitive->materialIn(prepared.settings.variant)], *vertices);
}

const Surface& DrawList::animated(const PreparedModel& prepared, const Surface& surface) {
  const int index = surface.primitive->materialIn(prepared.settings.variant);
  const Material* material = pose.animatedMaterial(index);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): surfaces belong to the prepared model.
  if (material == nullptr) return surface;
  const auto [maps, areNew] = animatedMaps_.try_emplace(index, *surface.maps);
  if (areNew) followMaterial(*material, prepared.settings.shading, maps->second);
  Surface& copy = animatedSurfaces_.try_emplace(&surface, surface).first->second;
  copy.material = material;
  copy.maps = &maps->second;
  return copy;
}

void DrawList::setMoment(const PreparedModel& prepared, const Moment& when, ThreadPool& threads) {
  const Model& model = *prepared.model;
  pose.evaluate(model, when);
  moment = when;
  deformAll(prepared, threads);

  items.clear();
  animatedMaps_.clear();
  animatedSurfaces_.clear();
  bounds = {};
  auto nextDeformed = deformed_.begin();
  for (const Instance& instance : pose.instances()) {
    DrawItem item = placeItem(model, instance);
    for (const Surface& surface : prepared.surfaces[instance.mesh]) {
      item.surface = &animated(prepared, surface);
      item.geometry = &surface.geometry;
      item.positions = surface.primitive->positions;
      Bounds box = surface.primitive->bounds;
      if (isDeformed(*surface.primitive, instance)) {
        auto& [vertices, geometry] = *nextDeformed++;
        item.geometry = &(geometry = withVertices(surface, vertices));
        item.positions = vertices.positions;
        box = vertices.bounds;
      }
      item.centre = instance.world * glm::dvec4(box.center(), 1);
      item.halfSize = absolute(instance.world) * (box.size() / 2.0);
      // A place that is no number shows nothing, and could not be sorted.
      if (!std::isfinite(glm::length(item.centre))) continue;
      includePlaced(bounds, item.positions, box, instance.world, threads);
      items.push_back(item);
    }
  }
  framedBounds = boundsWithoutStrays(items, bounds);
}

}  // namespace rastrum
