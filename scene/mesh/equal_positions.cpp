// A large mesh's hash table is far bigger than any cache. To keep the time per vertex flat, slots are fetched
// ahead of their use, and hold enough of the hash that a wrong one is seldom followed to its position.
#include "scene/mesh/equal_positions.h"

#include <bit>

#include "raster/memory/large_array.h"
#include "raster/memory/prefetch.h"
#include "scene/formats/large_vector.h"

namespace rastrum {
namespace {

constexpr uint32_t kFreeSlot = UINT32_MAX;
constexpr size_t kLookAhead = 16;
// Only positions made to collide need more, and to miss a match only costs a seam.
constexpr size_t kMostProbes = 128;

struct Slot {
  uint32_t vertex = kFreeSlot;
  uint32_t hash = 0;
};

glm::uvec3 bitsOf(const glm::vec3& position) { return std::bit_cast<glm::uvec3>(position); }

uint32_t hashOf(const glm::vec3& position) { return uint32_t(hashOfPosition(position) >> 32); }

}  // namespace

std::vector<uint32_t> firstEqualPositions(std::span<const glm::vec3> positions) {
  const size_t homes = 2 * positions.size();
  std::vector<Slot, LargeAllocator<Slot>> slots(homes + kMostProbes);
  const auto homeOf = [&](uint32_t hash) { return &slots[uint64_t{hash} * homes >> 32]; };

  std::vector<uint32_t> firsts = largeVector<uint32_t>(positions.size());
  for (uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
    if (vertex + kLookAhead < positions.size()) prefetch(*homeOf(hashOf(positions[vertex + kLookAhead])));
    const uint32_t hash = hashOf(positions[vertex]);
    firsts[vertex] = vertex;
    for (Slot& slot : std::span(homeOf(hash), kMostProbes)) {
      if (slot.vertex == kFreeSlot) slot = {vertex, hash};
      if (slot.hash != hash || bitsOf(positions[slot.vertex]) != bitsOf(positions[vertex])) continue;
      firsts[vertex] = slot.vertex;
      break;
    }
  }
  return firsts;
}

}  // namespace rastrum
