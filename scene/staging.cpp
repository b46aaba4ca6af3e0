#include "scene/staging.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace rastrum {
namespace {

glm::dmat3 absolute(const glm::dmat3& m) { return {glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2])}; }

// The inverse transpose, up to a positive factor. As cofactors it exists even for a flattening scale, and it
// is brought to about unit size so that shaders can square its results at any scale of model.
glm::mat3 normalMatrixOf(const glm::dmat3& m, bool mirrored) {
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  return cofactors * ((mirrored ? -3 : 3) / size);
}

Bounds useDeformed(const Surface& surface, Staging::Deformed& deformed) {
  const DeformedVertices& vertices = deformed.vertices;
  deformed.geometry = surface.geometry;
  deformed.geometry.attributes[kPositionSlot] = vertices.positions;
  if (surface.hasNormals) deformed.geometry.attributes[kNormalSlot] = vertices.normals;
  if (surface.hasTangents) deformed.geometry.attributes[kTangentSlot] = vertices.tangents;
  Bounds bounds;
  for (const glm::vec3& position : vertices.positions) bounds.include(glm::dvec3(position));
  return bounds;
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

bool Frustum::misses(const Item& item) const {
  for (const glm::dvec4& plane : planes_) {
    const glm::dvec3 normal(plane);
    if (glm::dot(normal, item.centre) + plane.w + glm::dot(glm::abs(normal), item.halfSize) < 0) return true;
  }
  return false;
}

void Staging::setMoment(const PreparedModel& prepared, const Moment& when, ThreadPool& threads) {
  const Model& model = *prepared.model;
  pose.evaluate(model, when);
  moment = when;
  items.clear();
  bounds = {};
  size_t deformedCount = 0;

  for (const Instance& instance : pose.instances()) {
    const glm::dmat3 linear(instance.world);
    const bool mirrored = glm::determinant(linear) < 0;
    const std::string& nodeName = model.nodes[instance.node].name;
    Item item{.label = nodeName.empty() ? model.meshes[instance.mesh].name : nodeName,
              .node = instance.node,
              .linear = linear,
              .origin = instance.world[3],
              .normalMatrix = normalMatrixOf(linear, mirrored),
              .mirrored = mirrored};

    for (const Surface& surface : prepared.surfaces[instance.mesh]) {
      item.surface = &surface;
      item.geometry = &surface.geometry;
      Bounds box = surface.primitive->bounds;
      if (isDeformed(*surface.primitive, instance)) {
        if (deformedCount == deformed.size()) deformed.emplace_back();
        Deformed& slot = deformed[deformedCount++];
        deform(*surface.primitive, instance, threads, slot.vertices);
        box = useDeformed(surface, slot);
        item.geometry = &slot.geometry;
      }
      if (box.empty()) continue;
      item.centre = linear * box.center() + item.origin;
      item.halfSize = absolute(linear) * (box.size() / 2.0);
      bounds.include(item.centre - item.halfSize);
      bounds.include(item.centre + item.halfSize);
      items.push_back(item);
    }
  }
}

}  // namespace rastrum
