#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace rastrum {

// For each position, the place of the first one that has the same bytes.
std::vector<uint32_t> firstEqualPositions(std::span<const glm::vec3> positions);

}  // namespace rastrum
