#pragma once

#include <algorithm>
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

  Bounds grown(double margin) const { return {low - margin, high + margin}; }
  bool contains(const Bounds& inner) const {
    return glm::min(low, inner.low) == low && glm::max(high, inner.high) == high;
  }
  // The least dot(point, direction) of its points.
  double lowestAlong(const glm::dvec3& direction) const {
    const glm::dvec3 terms = glm::min(low * direction, high * direction);
    return terms.x + terms.y + terms.z;
  }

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
  // In the points' own precision, which is exact too.
  using Point = typename Points::value_type;
  Point low(Bounds().low), high(Bounds().high);
  for (const Point& point : points) {
    if (!std::isfinite(0 * point.x + 0 * point.y + 0 * point.z)) continue;
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  return {low, high};
}

}  // namespace rastrum
