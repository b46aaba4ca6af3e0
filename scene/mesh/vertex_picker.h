#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/formats/large_vector.h"

namespace rastrum {

// Finds the vertices that one primitive uses, out of an array that many may share. Its table is reused,
// so each primitive costs time for its own indices only.
class VertexPicker {
 public:
  // The vertices in order of first use. Every index must be below `vertexCount`.
  std::span<const uint32_t> pick(std::span<const uint32_t> indices, size_t vertexCount) {
    for (const uint32_t vertex : picked_) places_[vertex] = kUnused;
    picked_.clear();
    if (places_.size() < vertexCount) {
      reserveLarge(places_, vertexCount);
      places_.resize(vertexCount, kUnused);
    }
    reserveLarge(picked_, std::min(vertexCount, indices.size()));
    for (const uint32_t vertex : indices)
      if (places_[vertex] == kUnused) {
        places_[vertex] = uint32_t(picked_.size());
        picked_.push_back(vertex);
      }
    return picked_;
  }

  // Makes the indices of the last pick count in its result.
  void renumber(std::span<uint32_t> indices) const {
    for (uint32_t& index : indices) index = places_[index];
  }

 private:
  static constexpr uint32_t kUnused = UINT32_MAX;

  std::vector<uint32_t> places_;
  std::vector<uint32_t> picked_;
};

}  // namespace rastrum
