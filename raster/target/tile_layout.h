// Where a pass's attachments lie in a tile. A sample is kept in its target's own format, as one to four
// words, and each word has a plane.
#pragma once

#include <array>
#include <cstdint>

#include "raster/render_pass.h"

namespace rastrum {

struct TileLayout {
  explicit TileLayout(const RenderPass& pass);

  uint32_t attachments = 0, integerAttachments = 0;  // A bit for each colour attachment that has a target.
  std::array<Format, kMaxColorAttachments> formats{};
  std::array<int, kMaxColorAttachments> firstPlanes{};
  int colorPlanes = 0;
};

// A clear colour as a shader would give it: the bits of floats or, for an integer format, of integers.
glm::ivec4 clearBits(const PixelLayout& layout, const glm::dvec4& color);

}  // namespace rastrum
