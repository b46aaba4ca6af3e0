#pragma once

#include <algorithm>
#include <cstddef>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "raster/error.h"
#include "raster/memory/large_array.h"

namespace rastrum {

// The longest side of an image, a texture or a framebuffer.
constexpr int kMaxImageSide = 16384;

// A rectangle of pixels, in rows from the top with no padding.
template <class Pixel>
class Grid {
 public:
  Grid() = default;
  explicit Grid(glm::ivec2 size, Pixel fill = {}) : size_(size) {
    if (size.x < 1 || size.y < 1 || size.x > kMaxImageSide || size.y > kMaxImageSide)
      throw Error("an image cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, kMaxImageSide);
    pixels_.resize(size_t(size.x) * size.y);
    // Copying a row is several times as fast as filling one.
    std::fill_n(pixels_.data(), size.x, fill);
    for (int y = 1; y < size.y; ++y) std::copy_n(pixels_.data(), size.x, &(*this)(0, y));
  }

  glm::ivec2 size() const { return size_; }
  int width() const { return size_.x; }
  int height() const { return size_.y; }
  bool empty() const { return pixels_.empty(); }

  Pixel& operator()(int x, int y) { return pixels_[size_t(y) * size_.x + x]; }
  const Pixel& operator()(int x, int y) const { return pixels_[size_t(y) * size_.x + x]; }
  std::span<Pixel> pixels() { return pixels_; }
  std::span<const Pixel> pixels() const { return pixels_; }

  bool operator==(const Grid&) const = default;

 private:
  glm::ivec2 size_{0};
  std::vector<Pixel, LargeAllocator<Pixel>> pixels_;
};

using Rgba8 = glm::u8vec4;
using Image = Grid<Rgba8>;

}  // namespace rastrum
