#include "app/window/overlay.h"

#include <algorithm>

namespace rastrum {
namespace {

ImGuiStyle makeStyle(int scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.ItemSpacing = {8, 5};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = 3;
  style.AntiAliasedLinesUseTex = false;  // That would need a filtered font.
  // What is opaque need not be blended.
  style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] =
      ImColor(Overlay::kBackground.r, Overlay::kBackground.g, Overlay::kBackground.b);
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.66F, 0.72F, 1};
  style.ScaleAllSizes(float(scale));
  return style;
}

Texture2D makeFont() {
  unsigned char* alphas = nullptr;
  glm::ivec2 size;
  ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&alphas, &size.x, &size.y);
  Image atlas(size);
  for (Rgba8& texel : atlas.pixels()) texel = {255, 255, 255, *alphas++};
  return Texture2D(atlas, {.mipmaps = false});
}

}  // namespace

Overlay::Overlay() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  font_ = makeFont();
}

Overlay::~Overlay() { ImGui::DestroyContext(); }

void Overlay::begin(glm::ivec2 size, int textScale) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {float(size.x), float(size.y)};
  if (textScale != textScale_) {
    // The font is a bitmap, so a whole multiple of it stays sharp.
    io.FontGlobalScale = float(textScale_ = textScale);
    ImGui::GetStyle() = makeStyle(textScale);
  }
  ImGui::NewFrame();
}

void Overlay::end() {
  ImGui::Render();
  vertices_.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
    const auto bytes = std::as_bytes(std::span(list->VtxBuffer.Data, list->VtxBuffer.Size));
    vertices_.insert(vertices_.end(), bytes.begin(), bytes.end());
  }
}

void Overlay::draw(Renderer& renderer, Framebuffer& target) {
  drawnVertices_ = vertices_;
  renderer.render(target, {.color = std::nullopt}, [&](Frame& frame) {
    dispatch(frame.simd(), [&]<Simd simd>() { drawImGui<simd>(frame, *ImGui::GetDrawData(), font_); });
  });
}

}  // namespace rastrum
