// Dear ImGui, with rastrum as its renderer.
#pragma once

#include <imgui.h>

#include <glm/common.hpp>
#include <vector>

#include "app/fonts/font_atlas.h"
#include "raster/renderer.h"
#include "raster/stopwatch.h"
#include "raster/texture.h"

namespace rastrum {

// Pixels from the top left, as ImGui counts them. `end` is just outside.
struct Area {
  glm::ivec2 start, end;

  bool empty() const { return start.x >= end.x || start.y >= end.y; }
  Area within(const Area& other) const { return {glm::max(start, other.start), glm::min(end, other.end)}; }
};

inline Area areaOf(const ImVec4& clip) { return {{clip.x, clip.y}, {clip.z, clip.w}}; }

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
  // If so, the next layout has them.
  bool lacksLetters() const { return fonts_.needsBuilding(); }

  // Outside this, the last layout looks the same as the last one drawn.
  Area changedArea() const;

  // Draws the last layout over these parts of the target's picture.
  void draw(Renderer& renderer, Framebuffer& target, std::span<const Area> areas);

 private:
  struct Triangle {
    std::array<ImDrawVert, 3> corners;
    Area clip;

    bool operator==(const Triangle& other) const;
  };

  FontAtlas fonts_;
  int textScale_ = 0;
  Stopwatch sinceLayout_;
  std::vector<Triangle> laidOut_, drawn_;
};

template <Simd>
void drawImGui(Frame& frame, const ImDrawData& data, const Texture2D& font, const Area& area);

}  // namespace rastrum
