// Dear ImGui, with rastrum as its renderer.
#pragma once

#include <imgui.h>

#include <vector>

#include "raster/renderer.h"
#include "raster/texture/texture.h"

namespace rastrum {

// ImGui keeps its state in a global, so there can be one of these at a time.
class Overlay {
 public:
  static constexpr Rgba8 kBackground{31, 33, 43, 255};

  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  // ImGui's calls go between these two. Its coordinates are pixels.
  void begin(glm::ivec2 size, int textScale);
  void end();

  // Whether the last layout looks any different from the last one drawn.
  bool hasChanged() const { return vertices_ != drawnVertices_; }

  // Draws the last layout over the target's picture.
  void draw(Renderer& renderer, Framebuffer& target);

 private:
  Texture2D font_;
  int textScale_ = 0;
  std::vector<std::byte> vertices_, drawnVertices_;
};

template <Simd>
void drawImGui(Frame& frame, const ImDrawData& data, const Texture2D& font);

}  // namespace rastrum
