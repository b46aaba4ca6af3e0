// Tangents for a normal-mapped mesh whose file gives none.
#pragma once

#include <optional>

#include "scene/model.h"

namespace rastrum {

// The primitive as a list of triangles with tangents along the map's +u. A vertex where the map is mirrored
// gets a copy at the end. There is no result if the primitive has tangents already, lacks what they are made
// from, or is morphed, which would leave them behind.
std::optional<Primitive> withTangents(const Primitive& primitive, const TextureUse& normalMap);

// What tangents are made from.
struct MappedTriangles {
  std::span<const uint32_t> indices;
  std::span<const glm::vec3> positions, normals;
  std::span<const glm::vec2> uvs;  // May be empty.
  glm::mat3x2 uvTransform;
};

// Replaces the tangents that are zero or not finite. One that no face gives a direction to becomes zero.
void fillMissingTangents(const MappedTriangles& mesh, std::span<glm::vec4> tangents);

}  // namespace rastrum
