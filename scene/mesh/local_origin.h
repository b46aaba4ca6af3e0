// Floats cannot hold survey coordinates, so a model that is far from the origin gets an origin of its own.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace rastrum {

// A place among the bulk of the points if they are far from the origin for their size, and otherwise zero.
// Stray points have no say, nor have any but those in `used`, unless that is empty.
glm::dvec3 localOrigin(std::span<const glm::dvec3> points, std::span<const uint32_t> used = {});

// Rounded to floats.
std::vector<glm::vec3> relativeTo(const glm::dvec3& origin, std::span<const glm::dvec3> points);

}  // namespace rastrum
