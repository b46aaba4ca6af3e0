#include "scene/drawing/posed_model.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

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
          .linear = linear,
          .origin = instance.world[3],
          .normalMatrix = normalMatrixOf(linear, mirrored),
          .mirrored = mirrored,
          .jointScale = instance.jointScale};
}

}  // namespace

void PosedModel::update(const SceneObject& object, const RenderSettings& settings, ThreadPool& threads) {
  RenderSettings own = settings;
  own.variant = object.variant.value_or(settings.variant);
  auto model = object.asset->prepared(own, threads);
  auto replacement = object.material ? object.material->prepared(settings, threads) : nullptr;
  if (model == prepared && replacement == replacement_ && object == object_) return;

  if (model != prepared || object.moment.scene != object_.moment.scene ||
      object.moment.animation.value_or(0) != object_.moment.animation.value_or(0))
    autoExposure.reset();
  object_ = {};  // In case of a throw.
  prepared = std::move(model);
  replacement_ = std::move(replacement);
  pose.evaluate(*prepared->model, object.moment, object.pose);
  deformAll(threads);
  placeItems(object, threads);
  object_ = object;
}

void PosedModel::addLightsTo(std::vector<WorldLight>& lights, float scale) const {
  for (const PlacedLight& placed : pose.lights()) {
    lights.push_back({pose.light(placed.light), placed.position, placed.direction});
    lights.back().light.intensity *= scale;
  }
}

void PosedModel::deformAll(ThreadPool& threads) {
  std::vector<Deformation> deformations;
  for (const Instance& instance : pose.instances())
    for (const Surface& surface : prepared->surfaces[instance.mesh]) {
      if (!isDeformed(*surface.primitive, instance)) continue;
      if (deformations.size() == deformed_.size()) deformed_.emplace_back();
      deformations.push_back({surface.primitive, &instance, &deformed_[deformations.size()].vertices});
    }
  deform(deformations, threads);
  for (const auto& [primitive, instance, vertices] : deformations)
    if (vertices->lacksDirections)
      fillMissingDirections(*primitive,
                            prepared->model->materials[primitive->materialIn(prepared->settings.variant)],
                            *vertices);
}

const Surface& PosedModel::withChangedMaterial(const SceneObject& object, const Surface& surface) {
  const int index = surface.primitive->materialIn(prepared->settings.variant);
  const Material* animated = pose.animatedMaterial(index);
  const auto factors = object.factors.find(index);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): surfaces belong to the prepared model.
  if (animated == nullptr && !replacement_ && factors == object.factors.end()) return surface;

  const auto [entry, isNew] = changedMaterials_.try_emplace(index);
  ChangedMaterial& changed = entry->second;
  if (isNew) {
    changed = replacement_
                  ? ChangedMaterial{replacement_->model->materials[0], replacement_->maps[0]}
                  : ChangedMaterial{animated != nullptr ? *animated : *surface.material, *surface.maps};
    followMaterial(changed.material, prepared->settings.shading, changed.maps);
    if (factors != object.factors.end()) factors->second.applyTo(changed.material);
  }
  Surface& copy = changedSurfaces_.try_emplace(&surface, surface).first->second;
  copy.material = &changed.material;
  copy.maps = &changed.maps;
  if (replacement_) attachUvSets(surface.primitive->uvSets, changed.maps, copy.geometry);
  return copy;
}

void PosedModel::placeItems(const SceneObject& object, ThreadPool& threads) {
  items.clear();
  sources.clear();
  changedMaterials_.clear();
  changedSurfaces_.clear();
  bounds = {};
  auto nextDeformed = deformed_.begin();
  for (const Instance& instance : pose.instances()) {
    DrawItem item = placeItem(*prepared->model, instance);
    const std::vector<Surface>& surfaces = prepared->surfaces[instance.mesh];
    for (int index = 0; index < std::ssize(surfaces); ++index) {
      const Primitive& primitive = *surfaces[index].primitive;
      item.surface = &withChangedMaterial(object, surfaces[index]);
      item.geometry = &item.surface->geometry;
      item.positions = primitive.positions;
      Bounds box = primitive.bounds;
      if (isDeformed(primitive, instance)) {
        auto& [vertices, geometry] = *nextDeformed++;
        item.geometry = &(geometry = withVertices(*item.surface, vertices));
        item.positions = vertices.positions;
        box = vertices.bounds;
      }
      item.centre = instance.world * glm::dvec4(box.center(), 1);
      item.halfSize = absolute(instance.world) * (box.size() / 2.0);
      // A place that is no number shows nothing, and could not be sorted.
      if (!std::isfinite(glm::length(item.centre))) continue;
      includePlaced(bounds, item.positions, box, instance.world, threads);
      item.id = int(items.size());
      items.push_back(item);
      sources.push_back({.node = instance.node,
                         .copy = instance.copy,
                         .mesh = instance.mesh,
                         .primitive = index,
                         .material = primitive.materialIn(prepared->settings.variant)});
    }
  }
}

}  // namespace rastrum
