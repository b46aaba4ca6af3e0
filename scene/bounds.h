#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace rastrum {

// An axis-aligned box. It starts empty and grows.
struct Bounds {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  bool empty() const { return !(low.x <= high.x); }
  glm::dvec3 center() const { return (low + high) * 0.5; }
  glm::dvec3 size() const { return high - low; }

  // Corners 0 to 7.
  glm::dvec3 corner(int number) const {
    return {number & 1 ? high.x : low.x, number & 2 ? high.y : low.y, number & 4 ? high.z : low.z};
  }

  // A point with a NaN or an infinity is left out, as it is from the picture.
  void include(const glm::dvec3& point) {
    if (std::isfinite(point.x + point.y + point.z)) include(Bounds{point, point});
  }

  void include(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

// Of an array of glm::vec3 or glm::dvec3.
template <class Points>
Bounds boundsOf(const Points& points) {
  Bounds bounds;
  for (const auto& point : points) bounds.include(glm::dvec3(point));
  return bounds;
}

}  // namespace rastrum
