#include "app/window/overlay.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

namespace rastrum {
namespace {

ImGuiStyle makeStyle(int scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.ItemSpacing = {8, 5};
  style.FrameRounding = style.GrabRounding = 3;
  style.AntiAliasedLinesUseTex = false;  // That would need a filtered font.
  // What is opaque need not be blended.
  style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] =
      ImColor(Overlay::kBackground.r, Overlay::kBackground.g, Overlay::kBackground.b);
  style.Colors[ImGuiCol_TextDisabled] = {0.78F, 0.81F, 0.87F, 1};
  style.ScaleAllSizes(float(scale));
  return style;
}

}  // namespace

Overlay::Overlay() {
  ImGui::CreateContext(&fonts_.imGuiAtlas());
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Overlay::~Overlay() { ImGui::DestroyContext(); }

void Overlay::begin(glm::ivec2 size, int textScale) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {float(size.x), float(size.y)};
  io.DeltaTime = std::max(float(std::exchange(sinceLayout_, {}).seconds()), 1e-4F);  // It must not be 0.
  if (std::exchange(textScale_, textScale) != textScale || fonts_.needsBuilding()) {
    // In the order of Typeface.
    fonts_.build(
        std::array<FontStyle, 2>{{{Typeface::Text, 15 * textScale}, {Typeface::Code, 14 * textScale}}});
    ImGui::GetStyle() = makeStyle(textScale);
  }
  ImGui::NewFrame();
}

void Overlay::end() {
  ImGui::Render();
  laidOut_.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    for (const ImDrawVert& vertex : list->VtxBuffer) fonts_.askIfMissing(vertex.uv.x);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImDrawVert* vertices = list->VtxBuffer.Data + command.VtxOffset;
      const ImDrawIdx* indices = list->IdxBuffer.Data + command.IdxOffset;
      for (unsigned i = 0; i < command.ElemCount; i += 3)
        laidOut_.push_back({{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]},
                            areaOf(command.ClipRect)});
    }
  }
}

bool Overlay::Triangle::operator==(const Triangle& other) const {
  using Bits = std::array<uint32_t, sizeof(Triangle) / 4>;
  return std::bit_cast<Bits>(*this) == std::bit_cast<Bits>(other);
}

// The box around the triangles that are left once the two lists' common start and end are taken off.
Area Overlay::changedArea() const {
  const auto [nowStart, thenStart] = std::ranges::mismatch(laidOut_, drawn_);
  const auto [nowEnd, thenEnd] = std::mismatch(laidOut_.rbegin(), std::reverse_iterator(nowStart),
                                               drawn_.rbegin(), std::reverse_iterator(thenStart));
  Area changed{glm::ivec2(INT_MAX), glm::ivec2(INT_MIN)};
  for (const auto& triangles : {std::span(nowStart, nowEnd.base()), std::span(thenStart, thenEnd.base())})
    for (const Triangle& triangle : triangles)
      for (const ImDrawVert& corner : triangle.corners) {
        const glm::ivec2 pixel(corner.pos.x, corner.pos.y);
        changed = {glm::min(changed.start, pixel), glm::max(changed.end, pixel + 1)};
      }
  return changed;
}

void Overlay::draw(Renderer& renderer, Framebuffer& target, std::span<const Area> areas) {
  drawn_ = laidOut_;
  renderer.render(target, {.color = std::nullopt}, [&](Frame& frame) {
    for (const Area& area : areas)
      dispatch(frame.simd(),
               [&]<Simd simd>() { drawImGui<simd>(frame, *ImGui::GetDrawData(), fonts_.texture(), area); });
  });
}

}  // namespace rastrum
