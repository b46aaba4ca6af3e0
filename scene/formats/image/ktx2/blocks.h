// Both of Basis Universal's formats cut an image into blocks of 4x4 texels.
#pragma once

#include <array>
#include <cstring>
#include <glm/common.hpp>

#include "raster/image.h"

namespace rastrum::ktx2 {

using TexelBlock = std::array<Rgba8, 16>;  // In rows from the top.

inline glm::ivec2 blockCount(glm::ivec2 size) { return (size + 3) / 4; }

// Calls decodeBlock(x, y) for each block, in rows from the top. Texels past the image's edge are dropped.
template <class DecodeBlock>
void fillWithBlocks(glm::ivec2 size, Rgba8* pixels, const DecodeBlock& decodeBlock) {
  const glm::ivec2 blocks = blockCount(size);
  for (int y = 0; y < blocks.y; ++y)
    for (int x = 0; x < blocks.x; ++x) {
      const TexelBlock block = decodeBlock(x, y);
      const glm::ivec2 corner(4 * x, 4 * y), inside = glm::min(size - corner, 4);
      for (size_t row = 0; row < size_t(inside.y); ++row) {
        Rgba8* to = &pixels[(corner.y + row) * size.x + corner.x];
        // A copy of a known length is one instruction.
        if (inside.x == 4)
          std::memcpy(to, &block[4 * row], 4 * sizeof(Rgba8));
        else
          std::memcpy(to, &block[4 * row], inside.x * sizeof(Rgba8));
      }
    }
}

}  // namespace rastrum::ktx2
