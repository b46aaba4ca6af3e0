// Pixels of any format in someone else's memory: a Grid, or one level and layer of a texture.
#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

#include "raster/format.h"
#include "raster/image.h"

namespace rastrum {

// The format that a Grid's pixels have, unless its view is told of another.
template <class Pixel>
constexpr Format formatOf() {
  if constexpr (std::is_same_v<Pixel, Rgba8>)
    return Format::Rgba8;
  else if constexpr (std::is_same_v<Pixel, uint8_t>)
    return Format::R8ui;
  else if constexpr (std::is_same_v<Pixel, float>)
    return Format::R32f;
  else if constexpr (std::is_same_v<Pixel, glm::vec2>)
    return Format::Rg32f;
  else if constexpr (std::is_same_v<Pixel, glm::vec3>)
    return Format::Rgb32f;
  else if constexpr (std::is_same_v<Pixel, glm::vec4>)
    return Format::Rgba32f;
  else if constexpr (std::is_same_v<Pixel, int32_t>)
    return Format::R32i;
  else if constexpr (std::is_same_v<Pixel, glm::ivec4>)
    return Format::Rgba32i;
  else if constexpr (std::is_same_v<Pixel, uint32_t>)
    return Format::R32ui;
  else if constexpr (std::is_same_v<Pixel, glm::uvec4>)
    return Format::Rgba32ui;
  else
    static_assert(sizeof(Pixel) == 0, "name the format of these pixels");
}

template <class Byte>
struct BasicImageView {
  Byte* first = nullptr;
  ptrdiff_t rowPitch = 0;  // In bytes, and negative where the rows run backwards in memory.
  glm::ivec2 size{0};
  Format format = Format::Rgba8;
  int samples = 1;
  ptrdiff_t samplePitch = 0;  // Each sample is an image of its own.

  explicit operator bool() const { return first != nullptr; }
  operator BasicImageView<const std::byte>() const
    requires(!std::is_const_v<Byte>)
  {
    return {first, rowPitch, size, format, samples, samplePitch};
  }

  Byte* at(int x, int y, int sample = 0) const {
    return first + sample * samplePitch + y * rowPitch + x * layoutOf(format).bytes;
  }

  // The same pixels, with the last row first.
  BasicImageView flipped() const {
    return {at(0, size.y - 1), -rowPitch, size, format, samples, samplePitch};
  }

  BasicImageView part(glm::ivec2 corner, glm::ivec2 extent) const {
    if (corner.x < 0 || corner.y < 0 || extent.x < 0 || extent.y < 0 || extent.x > size.x - corner.x ||
        extent.y > size.y - corner.y)
      throw Error("{}x{} pixels at {},{} are not within an image of {}x{}", extent.x, extent.y, corner.x,
                  corner.y, size.x, size.y);
    return {at(corner.x, corner.y), rowPitch, extent, format, samples, samplePitch};
  }
};

using ImageView = BasicImageView<std::byte>;
using ConstImageView = BasicImageView<const std::byte>;

// Row 0 is the grid's top row.
template <class AnyGrid, class Pixel = typename decltype(std::declval<AnyGrid&>().pixels())::element_type>
auto viewOf(AnyGrid& grid, Format format = formatOf<std::remove_const_t<Pixel>>()) {
  if (size_t(layoutOf(format).bytes) != sizeof(Pixel))
    throw Error("a pixel of {} has {} bytes, but this image's have {}", name(format), layoutOf(format).bytes,
                sizeof(Pixel));
  using Byte = std::conditional_t<std::is_const_v<Pixel>, const std::byte, std::byte>;
  return BasicImageView<Byte>{reinterpret_cast<Byte*>(grid.pixels().data()),
                              ptrdiff_t(grid.width() * sizeof(Pixel)), grid.size(), format};
}

// Converts `count` pixels in a row, whose layouts need not be those of any Format.
void convertPixels(const std::byte* from, const PixelLayout& source, std::byte* to,
                   const PixelLayout& destination, int count);

// Converts from one format to another, but not between integers and the rest. The two must be of one size,
// and must not overlap. To resolve samples, use a RenderPass with no draws.
void copyPixels(const ConstImageView& from, const ImageView& to);

}  // namespace rastrum
