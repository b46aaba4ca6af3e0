// ImGui's output is lists of scissored, textured, blended triangles.
#include <cstddef>

#include "app/window/overlay.h"
#include "raster/shader.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Most of a panel's pixels are plain colour, which ImGui draws with one white texel of the font.
template <bool kReadsFont>
struct Widgets {
  glm::vec2 pixelToClip;
  Sampler2D font;

  struct Varyings {
    Vec2 uv;
    Vec4 color;
  };

  std::array<bool, 2> usedVaryings() const { return {kReadsFont, true}; }

  Vec4 vertex(const Vec2& pixel, const Vec2& uv, const Vec4& color, Varyings& out) const {
    out = {uv, color};
    return {pixel * pixelToClip + glm::vec2(-1, 1), 0, 1};
  }

  Vec4 fragment(const Varyings& in) const {
    if constexpr (kReadsFont) return {in.color.rgb(), in.color.w * textureLod(font, in.uv, 0).w};
    return in.color;
  }
};

}  // namespace
RASTRUM_WIDE_END

namespace {

enum class Fill { Opaque, Clear, Text };

Fill fillOf(std::span<const ImDrawVert> vertices, std::span<const ImDrawIdx, 3> triangle, ImVec2 whiteTexel) {
  Fill fill = Fill::Opaque;
  for (const ImDrawIdx index : triangle) {
    const ImDrawVert& vertex = vertices[index];
    if (vertex.uv.x != whiteTexel.x || vertex.uv.y != whiteTexel.y) return Fill::Text;
    if ((vertex.col & IM_COL32_A_MASK) != IM_COL32_A_MASK) fill = Fill::Clear;
  }
  return fill;
}

Attribute attributeOf(std::span<const ImDrawVert> vertices, size_t offset, int components,
                      ComponentType type) {
  return {vertices, {components, type, sizeof(ImDrawVert), offset}};
}

// Splits the command into runs of triangles that need the same work.
void drawCommand(Frame& frame, const ImDrawList& list, const ImDrawCmd& command, const Texture2D& font,
                 const Area& area) {
  const auto vertices = std::span(list.VtxBuffer.begin(), list.VtxBuffer.end()).subspan(command.VtxOffset);
  const std::span<const ImDrawIdx> indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
  Geometry geometry{
      .attributes = {attributeOf(vertices, offsetof(ImDrawVert, pos), 2, ComponentType::Float),
                     attributeOf(vertices, offsetof(ImDrawVert, uv), 2, ComponentType::Float),
                     attributeOf(vertices, offsetof(ImDrawVert, col), 4, ComponentType::Unorm8)}};

  // ImGui's y runs downwards.
  const glm::vec2 pixelToClip = glm::vec2(2, -2) / glm::vec2(frame.size());
  const Area clip = areaOf(command.ClipRect).within(area);
  if (clip.empty()) return;
  const glm::ivec2 size = clip.end - clip.start;
  DrawState state{.scissor = Rect{clip.start.x, frame.size().y - clip.end.y, size.x, size.y},
                  .interpolation = Interpolation::Affine,
                  .depth = kNoDepthTest};

  const ImVec2 whiteTexel = ImGui::GetIO().Fonts->TexUvWhitePixel;
  const auto fillAt = [&](size_t first) {
    return fillOf(vertices, indices.subspan(first).first<3>(), whiteTexel);
  };
  for (size_t first = 0, end = 0; first < indices.size(); first = end) {
    const Fill fill = fillAt(first);
    for (end = first + 3; end < indices.size() && fillAt(end) == fill;) end += 3;
    geometry.indices = indices.subspan(first, end - first);
    state.blend = fill == Fill::Opaque ? BlendState{} : kAlphaBlend;
    if (fill == Fill::Text) {
      frame.draw(geometry,
                 Widgets<true>{pixelToClip, {font, {Filter::Nearest, Filter::Nearest, MipFilter::None}}},
                 state);
    } else {
      frame.draw(geometry, Widgets<false>{pixelToClip}, state);
    }
  }
}

}  // namespace

template <>
void drawImGui<kSimd>(Frame& frame, const ImDrawData& data, const Texture2D& font, const Area& area) {
  frame.label("panel");
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount))
    for (const ImDrawCmd& command : list->CmdBuffer) drawCommand(frame, *list, command, font, area);
}

}  // namespace rastrum
