#include "tests/raster/texture/texture_oracle.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace oracle {
namespace {

using rastrum::Filter;
using rastrum::MipFilter;
using rastrum::Sampling;
using rastrum::TextureType;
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
glm::vec4 filterImage(glm::dvec2 at, Filter filter, const Texel& texel) {
  if (filter == Filter::Nearest) return texel(int(std::floor(at.x)), int(std::floor(at.y)));
  const glm::ivec2 low = glm::floor(at - 0.5);
  const glm::vec2 share = glm::fract(at - 0.5);
  return glm::mix(glm::mix(texel(low.x, low.y), texel(low.x + 1, low.y), share.x),
                  glm::mix(texel(low.x, low.y + 1), texel(low.x + 1, low.y + 1), share.x), share.y);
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

glm::vec4 Reading::operator()(const glm::vec4& texel) const {
  if (!compare) return texel;
  const float r = std::clamp(reference, 0.0F, 1.0F), d = std::clamp(texel.x, 0.0F, 1.0F);
  const std::array passes{false, (r < d), r == d, r <= d, (r > d), r != d, r >= d, true};
  return glm::vec4(passes.at(size_t(*compare)));
}

int majorAxis(glm::dvec3 direction) {
  int major = 0;
  for (const int axis : {1, 2})
    if (std::abs(direction[axis]) > std::abs(direction[major])) major = axis;
  return major;
}

int Texture::lastLevel(const Sampling& sampling) const {
  return std::min<int>(int(levels.size()) - 1, sampling.maxLevel);
}

// Section 8.14.1.
double Texture::scale(glm::dvec3 at, glm::dvec3 gradient, const Sampling& sampling) const {
  const glm::dvec3 texels = size(sampling.baseLevel);
  if (type == TextureType::ThreeD) return glm::length(gradient * texels);
  if (type != TextureType::Cube) return glm::length(glm::dvec2(gradient * texels));
  constexpr double kTiny = 1e-7;
  const int major = majorAxis(at);
  const glm::dvec3 next = at + kTiny * gradient;
  return glm::distance(at / at[major], next / next[major]) / kTiny * texels.x / 2;
}

// Section 8.14.2.
glm::vec4 Texture::sampleLevel(glm::dvec3 at, int level, Filter filter, const Sampling& sampling,
                               glm::ivec3 offset, const Reading& reading) const {
  if (type == TextureType::Cube) return cubes[level].sample(at, filter, reading);
  const glm::ivec3 extent = size(level);
  const glm::dvec3 texels = at * glm::dvec3(extent) + glm::dvec3(offset);
  const auto inLayer = [&](double layer, Wrap mode) {
    const Texels& image = levels[level][wrapIndex(int(std::floor(layer)), extent.z, mode)];
    return filterImage(texels, filter, [&](int x, int y) {
      return reading(image(wrapIndex(x, extent.x, sampling.wrapU), wrapIndex(y, extent.y, sampling.wrapV)));
    });
  };
  if (type != TextureType::ThreeD) return inLayer(at.z + 0.5, Wrap::ClampToEdge);
  if (filter == Filter::Nearest) return inLayer(texels.z, sampling.wrapW);
  return glm::mix(inLayer(texels.z - 0.5, sampling.wrapW), inLayer(texels.z + 0.5, sampling.wrapW),
                  float(glm::fract(texels.z - 0.5)));
}

// Section 8.14.3.
glm::vec4 Texture::sample(glm::dvec3 at, double lod, const Sampling& sampling, glm::ivec3 offset,
                          const Reading& reading) const {
  lod = std::clamp<double>(lod, sampling.minLod, sampling.maxLod);
  const auto level = [&](double index) {
    return sampleLevel(at, std::min(sampling.baseLevel + int(index), lastLevel(sampling)),
                       lod <= 0 ? sampling.magnify : sampling.minify, sampling, offset, reading);
  };
  if (lod <= 0 || sampling.mip == MipFilter::None) return level(0);
  if (sampling.mip == MipFilter::Nearest) return level(std::ceil(lod + 0.5) - 1);
  return glm::mix(level(lod), level(lod + 1), float(glm::fract(lod)));
}

// Section 11.1.3.2, with zero where that leaves the result undefined.
glm::vec4 Texture::fetch(glm::ivec3 texel, int level, const Sampling& sampling) const {
  if (level < 0 || level > lastLevel(sampling) - sampling.baseLevel) return glm::vec4(0);
  level += sampling.baseLevel;
  if (glm::clamp(texel, glm::ivec3(0), size(level) - 1) != texel) return glm::vec4(0);
  return levels[level][texel.z](texel.x, texel.y);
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
glm::vec4 Cube::texel(Place place, int major) const {
  Place inside = place;
  for (int& coordinate : inside) coordinate = std::clamp(coordinate, 1 - side_, side_ - 1);
  const auto onFace = [&](int axis) {
    Place found = inside;
    found[axis] = place[axis] > 0 ? side_ : -side_;
    return texels_.at(found);
  };
  const int a = (major + 1) % 3, b = (major + 2) % 3;
  const bool pastA = place[a] != inside[a], pastB = place[b] != inside[b];
  if (pastA && pastB) return (onFace(0) + onFace(1) + onFace(2)) / 3.0F;
  return onFace(pastA ? a : pastB ? b : major);
}

glm::vec4 Cube::sample(glm::dvec3 direction, Filter filter, const Reading& reading) const {
  const int major = majorAxis(direction);
  const int a = (major + 1) % 3, b = (major + 2) % 3;
  const glm::dvec2 across = glm::dvec2(direction[a], direction[b]) / std::abs(direction[major]);
  return filterImage((across + 1.0) * (side_ / 2.0), filter, [&](int x, int y) {
    Place place;
    place[major] = direction[major] > 0 ? side_ : -side_;
    place[a] = 2 * x + 1 - side_;
    place[b] = 2 * y + 1 - side_;
    return reading(texel(place, major));
  });
}

}  // namespace oracle
