// Morphing, then skinning, of a primitive's vertices (glTF 2.0, sections 3.7.2.2 and 3.7.3).
#pragma once

#include <vector>

#include "scene/pose.h"

namespace rastrum {

// Arrays that take the place of a primitive's own. Keep them from frame to frame to reuse their storage.
struct DeformedVertices {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;   // Empty if the primitive has none. Of about length 1.
  std::vector<glm::vec4> tangents;  // Likewise.
};

// False when the primitive's own arrays are already right for this instance.
bool isDeformed(const Primitive& primitive, const Instance& instance);

// The results still go through `instance.world`.
void deform(const Primitive& primitive, const Instance& instance, ThreadPool& threads, DeformedVertices& out);

}  // namespace rastrum
