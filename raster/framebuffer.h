#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

#include "raster/image.h"

namespace rastrum {

// The most 32-bit values that a fragment shader can write beside its colour.
constexpr int kMaxDataPlanes = 8;

struct FramebufferOptions {
  int samples = 1;         // 1 or 4.
  bool keepDepth = false;  // Depth and stencil otherwise live only while a tile is being drawn.
  int dataPlanes = 0;      // Further render targets of one float or integer each; see Fragment::write.
};

// The pictures that a frame leaves behind. Their rows run from the top.
class Framebuffer {
 public:
  explicit Framebuffer(glm::ivec2 size, const FramebufferOptions& options = {});

  glm::ivec2 size() const { return color_.size(); }
  const FramebufferOptions& options() const { return options_; }

  // The mean of each pixel's samples.
  const Image& color() const { return color_; }
  Image& color() { return color_; }

  // Depth and data are never averaged: they hold each pixel's first sample. Depth runs from 0 to 1, and is
  // empty without `keepDepth`. A data plane holds the bits of the Float or Int written, and 0 elsewhere.
  const Grid<float>& depth() const { return depth_; }
  Grid<float>& depth() { return depth_; }
  const Grid<uint32_t>& data(int plane) const { return data_.at(plane); }
  Grid<uint32_t>& data(int plane) { return data_.at(plane); }

 private:
  FramebufferOptions options_;
  Image color_;
  Grid<float> depth_;
  std::vector<Grid<uint32_t>> data_;
};

}  // namespace rastrum
