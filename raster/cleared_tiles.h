// A GPU's fast clear, for one image: a flag on each tile that holds nothing but the clear value. A pass that
// clears to the same value, and draws nothing there, leaves that tile unwritten.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

namespace rastrum {

class ClearedTiles {
 public:
  // The flags for a pass of this size, which it must keep true. `clearWords` is null if it does not clear.
  std::span<uint8_t> beginPass(glm::ivec2 size, int tiles, const glm::ivec4* clearWords) {
    if (size != size_ || (clearWords != nullptr && *clearWords != clearWords_)) forget();
    if (clearWords != nullptr) clearWords_ = *clearWords;
    size_ = size;
    flags_.resize(tiles);
    return flags_;
  }

  void forget() { flags_.clear(); }

 private:
  glm::ivec2 size_{0};
  glm::ivec4 clearWords_{0};
  std::vector<uint8_t> flags_;
};

}  // namespace rastrum
