// A clear among the draws is a triangle that covers the window, with every test set to pass.
#include "raster/target/clear_region.h"

#include <cmath>

#include "raster/shader.h"
#include "raster/target/tile_layout.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct ClearShader {
  std::array<glm::ivec4, kMaxColorAttachments> colors;  // As clearBits() gives them.
  unsigned floatAttachments, integerAttachments;
  float depth;

  Vec4 vertex(const Vec2& corner) const { return {corner, depth, 1}; }

  void fragment(const Fragment& fragment) const {
    for (const size_t index : EachBit(integerAttachments)) {
      const glm::ivec4& color = colors[index];
      fragment.write(int(index), IVec4{color.r, color.g, color.b, color.a});
    }
    for (const size_t index : EachBit(floatAttachments))
      fragment.write(int(index), Vec4(std::bit_cast<glm::vec4>(colors[index])));
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawClear<kSimd>(Frame& frame, const ClearRegion& region) {
  ClearShader shader{.depth = std::fmin(std::fmax(region.depth.value_or(0), 0.0F), 1.0F)};
  std::array<AttachmentState, kMaxColorAttachments> attachments;
  for (int index = 0; index < kMaxColorAttachments; ++index) {
    const RenderTarget& target = frame.pass().color[index].target;
    const bool isCleared = target && region.color && (region.attachments >> index & 1) != 0;
    attachments[index].colorMask = isCleared ? region.colorMask : glm::bvec4(false);
    if (!isCleared) continue;
    const PixelLayout& layout = layoutOf(target.view.format);
    shader.colors[index] = clearBits(layout, *region.color);
    (layout.isInteger() ? shader.integerAttachments : shader.floatAttachments) |= 1U << index;
  }

  static constexpr std::array<float, 6> kCorners{-1, -1, 3, -1, -1, 3};
  frame.draw({.attributes = {Attribute(kCorners, {.components = 2})}}, shader,
             {.clipDepth = ClipDepth::ZeroToW,
              .scissor = region.scissor,
              .stencil = {.reference = region.stencil.value_or(0),
                          .writeMask = region.stencilMask,
                          .onPass = region.stencil ? StencilOp::Replace : StencilOp::Keep},
              .depth = {.compare = Compare::Always, .write = region.depth.has_value()},
              .attachments = attachments,
              .layer = kEveryLayer});
}

}  // namespace rastrum
