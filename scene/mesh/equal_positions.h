#pragma once

#include <bit>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace rastrum {

// Of its bytes. Each of their bits stirs all of the hash.
inline uint64_t hashOfPosition(const glm::vec3& position) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  uint64_t hash = kGoldenRatio;
  for (int axis = 0; axis < 3; ++axis) {
    hash = (hash ^ std::bit_cast<uint32_t>(position[axis])) * kGoldenRatio;
    hash ^= hash >> 29;
  }
  return hash;
}

// For each position, the place of the first one that has the same bytes.
std::vector<uint32_t> firstEqualPositions(std::span<const glm::vec3> positions);

}  // namespace rastrum
