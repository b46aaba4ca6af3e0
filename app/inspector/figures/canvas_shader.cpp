#include <cstddef>

#include "app/inspector/figures/canvas.h"
#include "raster/shader.h"

namespace rastrum::inspector {
RASTRUM_WIDE_BEGIN
namespace {

struct Inked {
  glm::vec2 size;
  Sampler2D font;

  struct Varyings {
    Flat<Vec4> ink;
    Vec2 inFont;
  };

  Vec4 vertex(const Vec2& place, const Vec2& inFont, const Vec4& ink, Varyings& out) const {
    out = {ink, inFont};
    return {2 * place.x / size.x - 1, 1 - 2 * place.y / size.y, 0, 1};
  }
  Vec4 fragment(const Varyings& in) const {
    return {in.ink.rgb(), in.ink.w * select(in.inFont.x < 0, 1.0F, texture(font, in.inFont).w)};
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void drawCanvas<kSimd>(Frame& frame, std::span<const CanvasVertex> triangles, const Texture2D& font,
                       const Rect& scissor) {
  if (triangles.empty()) return;
  const Attribute ink(triangles,
                      {4, ComponentType::Unorm8, sizeof(CanvasVertex), offsetof(CanvasVertex, color)});
  frame.draw({.attributes = {Attribute(triangles, &CanvasVertex::position),
                             Attribute(triangles, &CanvasVertex::uv), ink}},
             Inked{frame.size(), {font, {Filter::Nearest, Filter::Nearest, MipFilter::None}}},
             {.scissor = scissor, .depth = kNoDepthTest, .blend = kAlphaBlend});
}

}  // namespace rastrum::inspector
