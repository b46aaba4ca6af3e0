// Pixel formats in doubles, written from OpenGL 4.6, sections 2.3.4, 2.3.5, 8.4.4 and 8.24. Of the product it
// uses only the formats' names.
#pragma once

#include <array>
#include <cstddef>
#include <glm/vec4.hpp>
#include <vector>

#include "raster/format.h"

namespace oracle {

enum class Kind : uint8_t { Unorm, Snorm, Srgb, Float, Uint, Sint, Unorm15, Sqrt };

// One channel of a pixel.
struct Field {
  Kind kind;
  int offset, bits;

  int64_t read(const std::byte* pixel) const;
  void write(std::byte* pixel, int64_t code) const;

  double valueOf(int64_t code) const;
  // Before rounding. Not for floats of 32 bits, nor for NaN in a float.
  double codeOf(double value) const;
};

struct PixelFormat {
  rastrum::Format id;
  int bytes;
  std::vector<Field> fields;

  bool isInteger() const { return fields[0].kind == Kind::Uint || fields[0].kind == Kind::Sint; }
  glm::dvec4 decode(const std::byte* pixel) const;
  void encode(const glm::dvec4& value, std::byte* pixel) const;
};

const std::vector<PixelFormat>& everyFormat();
const PixelFormat& pixelFormat(rastrum::Format id);

}  // namespace oracle
