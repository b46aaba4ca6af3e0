#include "scene/posing/deform.h"

#include <functional>
#include <glm/mat3x3.hpp>

#include "scene/mesh/repair.h"
#include "scene/posing/blocks.h"

namespace rastrum {
namespace {

bool isMorphed(const Primitive& primitive, const Instance& instance) {
  return !instance.morphWeights.empty() && !primitive.morphTargets.empty();
}

bool isSkinned(const Primitive& primitive, const Instance& instance) {
  return !instance.joints.empty() && !primitive.influences.empty();
}

// Gives a morph target's offsets for one UV set.
auto uvOffsets(size_t set) {
  return [set](const MorphTarget& target) {
    return set < target.uvSets.size() ? std::span(target.uvSets[set]) : std::span<const glm::vec2>();
  };
}

void makeRoom(const Primitive& primitive, const Instance& instance, DeformedVertices& out) {
  const auto isChanged = [&](const auto& offsetsOf) {
    return isMorphed(primitive, instance) &&
           std::ranges::any_of(primitive.morphTargets, std::not_fn(std::ranges::empty), offsetsOf);
  };
  out.positions.resize(primitive.positions.size());
  out.normals.resize(primitive.normals.size());
  out.tangents.resize(primitive.tangents.size());
  out.colors.resize(isChanged(&MorphTarget::colors) ? primitive.colors.size() : 0);
  out.uvSets.resize(primitive.uvSets.size());
  for (size_t set = 0; set < out.uvSets.size(); ++set)
    out.uvSets[set].resize(isChanged(uvOffsets(set)) ? primitive.uvSets[set].size() : 0);
  out.bounds = {};
  out.lacksDirections = false;
}

template <class Vector, class Offset>
void addWeighted(const Offset* offsets, float weight, std::span<Vector> vectors) {
  for (Vector& vector : vectors) {
    const Offset moved = Offset(vector) + weight * *offsets++;
    if constexpr (std::is_same_v<Vector, Offset>)
      vector = moved;
    else
      vector = {moved, vector.w};  // A tangent keeps its handedness.
  }
}

// Some of a primitive's vertices, few enough to stay in the cache from morphing to skinning.
struct VertexBlock {
  const Primitive& primitive;
  const Instance& instance;
  DeformedVertices& out;
  size_t first, count;
  Bounds bounds;
  bool lacksDirections = false;

  template <class Vector>
  std::span<Vector> within(std::vector<Vector>& array) const {
    return array.empty() ? std::span<Vector>() : std::span(array).subspan(first, count);
  }
};

// Fills the block's part of `out` with one attribute plus its weighted offsets.
template <class Vector, class OffsetsOf>
void morphAttribute(const VertexBlock& block, const std::vector<Vector>& rest, const OffsetsOf& offsetsOf,
                    std::vector<Vector>& out) {
  if (out.empty()) return;
  std::copy_n(&rest[block.first], block.count, &out[block.first]);
  if (!isMorphed(block.primitive, block.instance)) return;
  for (size_t target = 0; target < block.primitive.morphTargets.size(); ++target) {
    const auto& offsets = std::invoke(offsetsOf, block.primitive.morphTargets[target]);
    const float weight = block.instance.morphWeights[target];
    if (weight != 0 && !offsets.empty()) addWeighted(&offsets[block.first], weight, block.within(out));
  }
}

void morph(const VertexBlock& block) {
  const Primitive& rest = block.primitive;
  DeformedVertices& out = block.out;
  morphAttribute(block, rest.positions, &MorphTarget::positions, out.positions);
  morphAttribute(block, rest.normals, &MorphTarget::normals, out.normals);
  morphAttribute(block, rest.tangents, &MorphTarget::tangents, out.tangents);
  for (size_t set = 0; set < out.uvSets.size(); ++set)
    morphAttribute(block, rest.uvSets[set], uvOffsets(set), out.uvSets[set]);
  morphAttribute(block, rest.colors, &MorphTarget::colors, out.colors);
  for (glm::vec4& color : block.within(out.colors)) color = glm::clamp(color, 0.0f, 1.0f);
}

// The columns are summed one by one, which keeps each in a vector register.
glm::mat4 blendJoints(const Primitive& primitive, const Instance& instance, size_t vertex) {
  glm::vec4 x(0), y(0), z(0), origin(0);
  for (const InfluenceSet& set : primitive.influences)
    for (int i = 0; i < 4; ++i) {
      const float weight = (&set.weights[vertex].x)[i];
      if (weight == 0) continue;
      const glm::mat4& joint = instance.joints[(&set.joints[vertex].x)[i]];
      x += joint[0] * weight;
      y += joint[1] * weight;
      z += joint[2] * weight;
      origin += joint[3] * weight;
    }
  return {x, y, z, origin};
}

void skinVertex(const glm::mat4& blend, size_t vertex, DeformedVertices& out) {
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

[[gnu::flatten]] void skin(const VertexBlock& block) {
  for (size_t vertex = block.first; vertex < block.first + block.count; ++vertex)
    skinVertex(blendJoints(block.primitive, block.instance, vertex), vertex, block.out);
}

}  // namespace

bool isDeformed(const Primitive& primitive, const Instance& instance) {
  return isMorphed(primitive, instance) || isSkinned(primitive, instance);
}

void deform(std::span<const Deformation> deformations, ThreadPool& threads) {
  std::vector<VertexBlock> blocks;
  for (const Deformation& each : deformations) {
    makeRoom(*each.primitive, *each.instance, *each.out);
    forEachBlock(nullptr, each.primitive->positions.size(), [&](size_t first, size_t end, int) {
      blocks.push_back({*each.primitive, *each.instance, *each.out, first, end - first});
    });
  }
  threads.forEach(blocks.size(), [&](size_t number, int) {
    VertexBlock& block = blocks[number];
    morph(block);
    if (isSkinned(block.primitive, block.instance)) skin(block);
    block.bounds = boundsOf(block.within(block.out.positions));
    block.lacksDirections = std::ranges::any_of(block.within(block.out.normals), isMissing) ||
                            std::ranges::any_of(block.within(block.out.tangents), isMissing);
  });
  for (const VertexBlock& block : blocks) {
    block.out.bounds.include(block.bounds);
    block.out.lacksDirections |= block.lacksDirections;
  }
}

void deform(const Primitive& primitive, const Instance& instance, ThreadPool& threads,
            DeformedVertices& out) {
  const Deformation only{&primitive, &instance, &out};
  deform({&only, 1}, threads);
}

}  // namespace rastrum
