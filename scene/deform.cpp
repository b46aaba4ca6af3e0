#include "scene/deform.h"

#include <glm/mat3x3.hpp>

#include "scene/blocks.h"

namespace rastrum {
namespace {

bool isMorphed(const Primitive& primitive, const Instance& instance) {
  return !instance.morphWeights.empty() && !primitive.morphTargets.empty();
}

bool isSkinned(const Primitive& primitive, const Instance& instance) {
  return !instance.joints.empty() && !primitive.influences.empty();
}

// Fills a block of `out` with one attribute plus its weighted offsets.
template <class Vector>
void morph(const Primitive& primitive, const Instance& instance, const std::vector<Vector>& rest,
           std::vector<glm::vec3> MorphTarget::* attribute, size_t first, size_t end,
           std::vector<Vector>& out) {
  if (rest.empty()) return;
  std::copy(rest.begin() + first, rest.begin() + end, out.begin() + first);
  if (!isMorphed(primitive, instance)) return;
  for (size_t target = 0; target < primitive.morphTargets.size(); ++target) {
    const std::vector<glm::vec3>& offsets = primitive.morphTargets[target].*attribute;
    const float weight = instance.morphWeights[target];
    if (weight == 0 || offsets.empty()) continue;
    for (size_t vertex = first; vertex < end; ++vertex)
      for (int axis = 0; axis < 3; ++axis) out[vertex][axis] += weight * offsets[vertex][axis];
  }
}

glm::mat4 blendJoints(const Primitive& primitive, const Instance& instance, size_t vertex) {
  glm::mat4 blend(0);
  for (const InfluenceSet& set : primitive.influences)
    for (int i = 0; i < 4; ++i)
      if (const float weight = set.weights[vertex][i]; weight != 0)
        blend += instance.joints[set.joints[vertex][i]] * weight;
  return blend;
}

void skin(const glm::mat4& blend, size_t vertex, DeformedVertices& out) {
  out.positions[vertex] = blend * glm::vec4(out.positions[vertex], 1);
  if (out.normals.empty()) return;

  // The cofactors are the inverse transpose times the determinant, and exist for any matrix.
  const glm::mat3 linear(blend);
  const glm::mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                            glm::cross(linear[0], linear[1]));
  const float handedness = glm::dot(linear[0], cofactors[0]) < 0 ? -1 : 1;
  // Joints that scale would otherwise give some vertices of a triangle more say than others.
  const auto unit = [](glm::vec3 vector) { return vector / std::max(glm::length(vector), 1e-30f); };
  out.normals[vertex] = unit(cofactors * out.normals[vertex]) * handedness;
  if (out.tangents.empty()) return;
  glm::vec4& tangent = out.tangents[vertex];
  tangent = glm::vec4(unit(linear * glm::vec3(tangent)), tangent.w * handedness);
}

}  // namespace

bool isDeformed(const Primitive& primitive, const Instance& instance) {
  return isMorphed(primitive, instance) || isSkinned(primitive, instance);
}

void deform(const Primitive& primitive, const Instance& instance, ThreadPool& threads,
            DeformedVertices& out) {
  out.positions.resize(primitive.positions.size());
  out.normals.resize(primitive.normals.size());
  out.tangents.resize(primitive.tangents.size());
  forEachBlock(&threads, primitive.positions.size(), [&](size_t first, size_t end, int) {
    morph(primitive, instance, primitive.positions, &MorphTarget::positions, first, end, out.positions);
    morph(primitive, instance, primitive.normals, &MorphTarget::normals, first, end, out.normals);
    morph(primitive, instance, primitive.tangents, &MorphTarget::tangents, first, end, out.tangents);
    if (!isSkinned(primitive, instance)) return;
    for (size_t vertex = first; vertex < end; ++vertex)
      skin(blendJoints(primitive, instance, vertex), vertex, out);
  });
}

}  // namespace rastrum
