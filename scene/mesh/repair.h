// Numbers that files hold but no shader can use count as missing. CPUs disagree on the sign of a NaN, so
// leaving one in would also make the picture depend on the machine.
#pragma once

#include <glm/geometric.hpp>

#include "scene/posing/deform.h"

namespace rastrum {

// Whether a normal or a tangent gives no direction: it is zero or not finite, or as good as that when
// squared.
inline constexpr auto isMissing = []<int kLength>(const glm::vec<kLength, float>& vector) {
  const float squared = glm::dot(glm::vec3(vector), glm::vec3(vector));
  return !(squared > 1e-30F && squared < 1e30F && std::isfinite(vector[kLength - 1]));
};

// A missing normal or tangent is made from the faces around its vertex; if all are missing, the primitive has
// none. Any other number that is not finite gets its default, except in positions, which are just not drawn.
void repairModel(Model& model, ThreadPool* threads);

// The same for normals and tangents that morphing or skinning has ruined.
void fillMissingDirections(const Primitive& primitive, const Material& material, DeformedVertices& vertices);

}  // namespace rastrum
