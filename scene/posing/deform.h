// Morphing, then skinning, of a primitive's vertices (glTF 2.0, sections 3.7.2.2 and 3.7.3).
#pragma once

#include <vector>

#include "scene/pose.h"

namespace rastrum {

// Arrays that take the place of a primitive's own. Keep them from frame to frame to reuse their storage.
struct DeformedVertices {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;              // Empty if the primitive has none. Of about length 1.
  std::vector<glm::vec4> tangents;             // Likewise.
  std::vector<std::vector<glm::vec2>> uvSets;  // A set is empty unless a morph target changes it.
  std::vector<glm::vec4> colors;               // Likewise.
  Bounds bounds;                               // Of `positions`.
  bool lacksDirections = false;                // Some normal or tangent has become zero, or no number.
};

struct Deformation {
  const Primitive* primitive;
  const Instance* instance;
  DeformedVertices* out;
};

// False when the primitive's own arrays are already right for this instance.
bool isDeformed(const Primitive& primitive, const Instance& instance);

// The results still go through `instance.world`. Many small primitives at once keep all threads busy too.
void deform(std::span<const Deformation> deformations, ThreadPool& threads);
void deform(const Primitive& primitive, const Instance& instance, ThreadPool& threads, DeformedVertices& out);

}  // namespace rastrum
