#include "tests/raster/texture_oracle.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace oracle {
namespace {

using rastrum::Filter;
using rastrum::MipFilter;
using rastrum::Sampling;
using rastrum::Wrap;

// OpenGL 4.6, table 8.20.
int wrapIndex(int index, int size, Wrap mode) {
  const auto modulo = [](int a, int b) { return (a % b + b) % b; };
  if (mode == Wrap::Repeat) return modulo(index, size);
  if (mode == Wrap::ClampToEdge) return std::clamp(index, 0, size - 1);
  const int folded = modulo(index, 2 * size);
  return folded < size ? folded : 2 * size - 1 - folded;
}

// `at` is in texels, whose centres lie at the halves.
template <class Texel>
glm::vec4 bilinear(glm::dvec2 at, const Texel& texel) {
  const glm::ivec2 low = glm::floor(at - 0.5);
  const glm::vec2 share = glm::fract(at - 0.5);
  return glm::mix(glm::mix(texel(low.x, low.y), texel(low.x + 1, low.y), share.x),
                  glm::mix(texel(low.x, low.y + 1), texel(low.x + 1, low.y + 1), share.x), share.y);
}

glm::vec4 sampleLevel(const Texels& image, glm::dvec2 uv, Filter filter, const Sampling& sampling) {
  const auto texel = [&](int x, int y) {
    return image(wrapIndex(x, image.width(), sampling.wrapU), wrapIndex(y, image.height(), sampling.wrapV));
  };
  const glm::dvec2 at = uv * glm::dvec2(image.size());
  return filter == Filter::Nearest ? texel(int(std::floor(at.x)), int(std::floor(at.y)))
                                   : bilinear(at, texel);
}

}  // namespace

Texels decode(const rastrum::Image& image, bool srgb) {
  Texels texels(image.size());
  std::ranges::transform(image.pixels(), texels.pixels().begin(), [&](rastrum::Rgba8 bytes) {
    glm::dvec4 value = glm::dvec4(bytes) / 255.0;
    for (int i = 0; srgb && i < 3; ++i)
      value[i] = value[i] <= 0.04045 ? value[i] / 12.92 : std::pow((value[i] + 0.055) / 1.055, 2.4);
    return glm::vec4(value);
  });
  return texels;
}

// Section 8.14.3.
glm::vec4 sample(const std::vector<Texels>& levels, glm::vec2 uv, float lod, const Sampling& sampling) {
  if (lod <= 0) return sampleLevel(levels[0], uv, sampling.magnify, sampling);
  const auto level = [&](float index) {
    return sampleLevel(levels[std::min(size_t(index), levels.size() - 1)], uv, sampling.minify, sampling);
  };
  if (sampling.mip == MipFilter::None) return level(0);
  if (sampling.mip == MipFilter::Nearest) return level(std::ceil(lod + 0.5F) - 1);
  return glm::mix(level(lod), level(lod + 1), glm::fract(lod));
}

// Table 8.19.
Cube::Cube(const std::array<Texels, 6>& faces) : side_(faces[0].width()) {
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) {
      const int s = 2 * x + 1 - side_, t = 2 * y + 1 - side_, m = side_;
      const std::array<Place, 6> places{
          {{m, -t, -s}, {-m, -t, s}, {s, m, t}, {s, -m, -t}, {s, -t, m}, {-s, -t, -m}}};
      for (int face = 0; face < 6; ++face) texels_[places[face]] = faces[face](x, y);
    }
  }
}

// Past an edge lies the next face's texel, and past a corner the mean of the three that meet there.
glm::vec4 Cube::texel(Place place, int majorAxis) const {
  Place inside = place;
  for (int& coordinate : inside) coordinate = std::clamp(coordinate, 1 - side_, side_ - 1);
  const auto onFace = [&](int axis) {
    Place found = inside;
    found[axis] = place[axis] > 0 ? side_ : -side_;
    return texels_.at(found);
  };
  const int a = (majorAxis + 1) % 3, b = (majorAxis + 2) % 3;
  const bool pastA = place[a] != inside[a], pastB = place[b] != inside[b];
  if (pastA && pastB) return (onFace(0) + onFace(1) + onFace(2)) / 3.0F;
  return onFace(pastA ? a : pastB ? b : majorAxis);
}

glm::vec4 Cube::sampleBilinear(glm::dvec3 direction) const {
  int major = 0;
  for (const int axis : {1, 2})
    if (std::abs(direction[axis]) > std::abs(direction[major])) major = axis;
  const int a = (major + 1) % 3, b = (major + 2) % 3;
  const glm::dvec2 across = glm::dvec2(direction[a], direction[b]) / std::abs(direction[major]);
  return bilinear((across + 1.0) * (side_ / 2.0), [&](int x, int y) {
    Place place;
    place[major] = direction[major] > 0 ? side_ : -side_;
    place[a] = 2 * x + 1 - side_;
    place[b] = 2 * y + 1 - side_;
    return texel(place, major);
  });
}

}  // namespace oracle
