// The oracle's own description of pixel formats (OpenGL 4.6, sections 2.3.4, 2.3.5 and 8.24), in doubles.
// Of the product's, it uses only the names.
#pragma once

#include <array>
#include <cstddef>
#include <glm/vec4.hpp>
#include <span>
#include <string>

#include "raster/format.h"

namespace oracle {

// A colour, and how far from it the product may be. Where the rules leave no choice, that is nothing.
struct Expected {
  glm::dvec4 value{0}, error{0};

  bool allows(const glm::dvec4& found) const;
};

// The sRGB curve, both ways.
double lightOf(double encoded);
double srgbOf(double light);

enum class Kind : uint8_t { Unorm, Snorm, Srgb, Float, Uint, Sint, Unorm15, Sqrt };

class FormatRule {
 public:
  // `layout` names the channels from the lowest bit on, with their sizes: "b5g6r5". Padding is x.
  FormatRule(Kind kind, const std::string& layout);

  bool isInteger() const { return kind == Kind::Uint || kind == Kind::Sint; }
  glm::dvec4 read(const std::byte* pixel) const;

  // What a pixel holds once it is given this colour. Near a tie either neighbour will do: within a twelfth
  // of a step for sRGB, a sixteenth for floats of 11 and 10 bits, and a float's rounding for the rest.
  Expected stored(const Expected& color) const;

  Kind kind;
  int bytes = 0;

 private:
  Kind kindOf(int channel) const;
  double codeOfOne(int channel) const;
  double valueOf(int channel, uint32_t code) const;
  double nearest(int channel, double value, double lean) const;

  std::array<int, 4> offsets_{}, bits_{};
};

std::span<const rastrum::Format> allFormats();
const FormatRule& ruleOf(rastrum::Format format);

}  // namespace oracle
