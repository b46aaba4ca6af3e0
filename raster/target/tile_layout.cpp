#include "raster/target/tile_layout.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace rastrum {

TileLayout::TileLayout(const RenderPass& pass) {
  for (int index = 0; index < kMaxColorAttachments; ++index) {
    const RenderTarget& target = pass.color[index].target;
    if (!target) continue;
    const PixelLayout& layout = layoutOf(formats[index] = target.view.format);
    attachments |= 1U << index;
    integerAttachments |= uint32_t(layout.isInteger()) << index;
    firstPlanes[index] = colorPlanes;
    colorPlanes += layout.words();
  }
}

glm::ivec4 clearBits(const PixelLayout& layout, const glm::dvec4& color) {
  if (!layout.isInteger()) return std::bit_cast<glm::ivec4>(glm::vec4(color));
  const bool isSigned = layout.encoding == Encoding::Sint;
  glm::ivec4 bits;
  for (int i = 0; i < 4; ++i) {
    const double value = std::isnan(color[i]) ? 0 : color[i];
    bits[i] = int32_t(
        int64_t(std::clamp<double>(value, isSigned ? INT32_MIN : 0, isSigned ? INT32_MAX : UINT32_MAX)));
  }
  return bits;
}

}  // namespace rastrum
