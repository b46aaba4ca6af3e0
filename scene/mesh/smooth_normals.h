// Normals for a triangle mesh whose file gives none, or only some.
#pragma once

#include <cmath>
#include <glm/geometric.hpp>

#include "scene/model.h"

namespace rastrum {

class ThreadPool;

// Triangles in the same smoothing group shade smoothly across their edges. Two groups are special:
constexpr uint32_t kFlatGroup = 0;
constexpr uint32_t kCreasedGroup = UINT32_MAX;  // Smooth, except where faces meet at more than 55 degrees.

// Within 5 % of the angle, and unlike acos the same on every machine. Zero if either vector has no direction.
inline double quarterTurnsBetween(const glm::dvec3& a, const glm::dvec3& b) {
  const double dot = glm::dot(a, b), sum = std::abs(dot) + glm::length(glm::cross(a, b));
  return sum > 0 && std::isfinite(sum) ? 1 - dot / sum : 0;
}

// Replaces each zero normal, and appends a copy of a vertex wherever it needs a second normal.
// `pointOfVertex` gives the same number to vertices that count as one, such as those along a UV seam.
// `groupOfTriangle` may be empty for kCreasedGroup throughout. The result is the same for any threads.
void addSmoothNormals(Primitive& mesh, std::span<const uint32_t> pointOfVertex,
                      std::span<const uint32_t> groupOfTriangle, ThreadPool* threads);

}  // namespace rastrum
