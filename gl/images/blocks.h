// What the decoders of compressed images have in common: a block has 4x4 texels, so each lane decodes one.
#pragma once

#include <cstring>
#include <glm/common.hpp>

#include "gl/images/compression.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Each quad is one of a block's rows, or half of one.
RASTRUM_INLINE void storeBlockRows(std::byte* first, ptrdiff_t pitch, const Float& rows) {
  storeQuads({first, first + pitch, first + 2 * pitch, first + 3 * pitch}, rows);
}

// Calls decode(block, texels, pitch) for each block of an image. A texel has at most 8 bytes.
template <class Decode>
RASTRUM_INLINE void forEachBlock(const std::byte* block, int blockBytes, const ImageView& to,
                                 const Decode& decode) {
  using gl::kBlockSide;
  for (int y = 0; y < to.size.y; y += kBlockSide) {
    for (int x = 0; x < to.size.x; x += kBlockSide, block += blockBytes) {
      std::byte spare[kBlockSide][kBlockSide * sizeof(glm::vec2)];  // For a block that reaches over the edge.
      const glm::ivec2 inside = glm::min(to.size - glm::ivec2(x, y), kBlockSide);
      const bool isWhole = inside == glm::ivec2(kBlockSide);
      decode(block, isWhole ? to.at(x, y) : spare[0], isWhole ? to.rowPitch : ptrdiff_t{sizeof spare[0]});
      for (int row = 0; !isWhole && row < inside.y; ++row)
        std::memcpy(to.at(x, y + row), spare[row], size_t(inside.x) * layoutOf(to.format).bytes);
    }
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
