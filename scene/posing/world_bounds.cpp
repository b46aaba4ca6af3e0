#include "scene/posing/world_bounds.h"

#include "scene/pose.h"
#include "scene/posing/blocks.h"
#include "scene/posing/deform.h"

namespace rastrum {
namespace {

// Loose under rotation, and exact when the matrix only scales, swaps and moves the axes.
Bounds transformedBox(const Bounds& box, const glm::dmat4& world) {
  Bounds result;
  for (int corner = 0; corner < 8; ++corner) result.include(world * glm::dvec4(box.corner(corner), 1));
  return result;
}

bool keepsAxes(const glm::dmat4& world) {
  for (int row = 0; row < 3; ++row)
    if ((world[0][row] != 0) + (world[1][row] != 0) + (world[2][row] != 0) > 1) return false;
  return true;
}

}  // namespace

void includePlaced(Bounds& bounds, std::span<const glm::vec3> positions, const Bounds& box,
                   const glm::dmat4& world, ThreadPool& threads) {
  // Most primitives can be settled without looking at their vertices.
  const Bounds loose = transformedBox(box, world);
  if (keepsAxes(world)) bounds.include(loose);
  if (bounds.contains(loose)) return;

  std::vector<Bounds> found(threads.size());
  forEachBlock(&threads, positions.size(), [&](size_t first, size_t end, int thread) {
    Bounds block;
    for (size_t i = first; i < end; ++i) block.include(world * glm::dvec4(positions[i], 1));
    found[thread].include(block);
  });
  for (const Bounds& part : found) bounds.include(part);
}

Bounds worldBounds(const Model& model, const Pose& pose, ThreadPool& threads) {
  Bounds bounds;
  DeformedVertices deformed;
  for (const Instance& instance : pose.instances())
    for (const Primitive& primitive : model.meshes[instance.mesh].primitives) {
      if (isDeformed(primitive, instance)) {
        deform(primitive, instance, threads, deformed);
        includePlaced(bounds, deformed.positions, deformed.bounds, instance.world, threads);
      } else {
        includePlaced(bounds, primitive.positions, primitive.bounds, instance.world, threads);
      }
    }
  return bounds;
}

}  // namespace rastrum
