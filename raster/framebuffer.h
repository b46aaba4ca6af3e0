// The short way to a picture: one colour image, as a canvas has. RenderPass is the general way.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>

#include "raster/image.h"
#include "raster/render_pass.h"

namespace rastrum {

struct FramebufferOptions {
  int samples = 1;         // 1 or 4.
  bool keepDepth = false;  // Depth and stencil otherwise live only while a tile is being drawn.
};

// What a frame starts from.
struct Clear {
  // Without one, the frame draws over the last picture.
  std::optional<glm::vec4> color = glm::vec4(0, 0, 0, 1);
  float depth = 1;
  uint8_t stencil = 0;
};

class Framebuffer {
 public:
  explicit Framebuffer(glm::ivec2 size, const FramebufferOptions& options = {});

  glm::ivec2 size() const { return color_.size(); }
  const FramebufferOptions& options() const { return options_; }

  // The mean of each pixel's samples, in rows from the top.
  const Image& color() const { return color_; }
  Image& color() { return color_; }

  // Each pixel's first sample, from 0 to 1. Empty without `keepDepth`.
  const Texture& depth() const { return depth_; }

  // A pass that draws into these. More attachments can be added to it.
  RenderPass pass(const Clear& clear = {});

 private:
  FramebufferOptions options_;
  Image color_;
  Texture depth_;
};

}  // namespace rastrum
