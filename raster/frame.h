#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "raster/draw.h"
#include "raster/draw_state.h"
#include "raster/framebuffer.h"
#include "raster/geometry.h"
#include "raster/memory/arena.h"
#include "raster/simd/target.h"

namespace rastrum {

class Renderer;

// What a frame starts from.
struct Clear {
  std::optional<glm::vec4> color =
      glm::vec4(0, 0, 0, 1);  // Without one, the frame draws over the last picture.
  float depth = 1;
  uint8_t stencil = 0;
};

// A list of draws. Recording checks each draw and copies its shader and state; nothing is drawn until the
// whole list is known. Renderer::render hands one out.
class Frame {
 public:
  // Throws if the draw could not be carried out. Defined in raster/shader.h.
  template <class Shader>
  void draw(const Geometry& geometry, const Shader& shader, const DrawState& state = {});

  // Names the draws that follow, for error messages and the inspector. The text must outlast the frame.
  void label(std::string_view text) { label_ = text; }

  // A copy that lasts until the frame has been rendered, for vertices that are made on the spot.
  template <std::ranges::contiguous_range Array>
  auto keep(const Array& array) {
    return arena_.copy(std::span<const std::ranges::range_value_t<Array>>(array));
  }

  glm::ivec2 size() const { return size_; }
  float aspect() const { return float(size_.x) / float(size_.y); }
  const FramebufferOptions& options() const { return options_; }
  Framebuffer& target() const { return *target_; }
  Simd simd() const;

  // May be changed while recording.
  Clear& clear() { return clear_; }
  const Clear& clear() const { return clear_; }

  // For a pass that this frame needs first, such as a shadow map: render() may be called while recording.
  Renderer& renderer() const { return *renderer_; }

  std::span<const Draw> draws() const { return draws_; }

  // Records a draw again with other settings.
  void restate(size_t index, const DrawState& state);

  // Makes the frame's fragment shaders read only the largest level of each texture, to show what mip maps are
  // for.
  void ignoreMips() { ignoresMips_ = true; }
  bool ignoresMips() const { return ignoresMips_; }

 private:
  friend class Renderer;

  void begin(Renderer& renderer, Framebuffer& target, const Clear& clear);
  void record(const Geometry& geometry, const BoundShader& shader, const DrawState& state);
  void applyState(Draw& draw, const DrawState& state) const;

  Renderer* renderer_ = nullptr;
  Framebuffer* target_ = nullptr;
  glm::ivec2 size_{0};
  FramebufferOptions options_;
  Clear clear_;
  bool ignoresMips_ = false;
  std::string_view label_;
  std::vector<Draw> draws_;
  Arena arena_;
};

}  // namespace rastrum
