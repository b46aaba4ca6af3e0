// From a number at each pixel to a colour, with the legend that says how.
#pragma once

#include <functional>

#include "app/inspector/figures/figure_grid.h"
#include "app/inspector/frame_capture.h"

namespace rastrum::inspector {

// From dark blue at 0 to yellow at 1.
Rgba8 heat(double share);

// The colour of each pixel, from a function of its x and y.
template <class ColorAt>
Image paintEach(glm::ivec2 size, const ColorAt& colorAt) {
  Image image(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) image(x, y) = colorAt(x, y);
  return image;
}

// The least and the most of each component.
struct Range {
  glm::vec4 low{INFINITY}, high{-INFINITY};
};
Range rangeOf(const trace::Measured& measured);

// One component is shown as heat, and more as red, green and blue. With `banded`, the range is cut into a
// chequer of equal steps, which shows how evenly the value changes.
Chart valueChart(const trace::Measured& measured, const Range& range, bool banded = false);

// For a value of any meaning: a number over its own range, and a vector over at least 0 to 1.
Chart namedValueChart(const trace::Measured& measured);

// Heat, for the first component as `toShare` places it from 0 to 1. The legend names these values.
Chart heatChart(const trace::Measured& measured, const std::function<double(double)>& toShare,
                const std::vector<double>& keys, std::string_view unit);

Chart mipLevelChart(const Frame& frame, const trace::Part& part = {});

// Nearer is lighter. The greys are spread over what `scale` holds.
Chart depthChart(const Grid<float>& depth, const Grid<float>& scale, float clearDepth);

}  // namespace rastrum::inspector
