#include "scene/mesh/triangulate.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "raster/error.h"

namespace rastrum {
namespace {

constexpr int64_t kStepsPerCorner = 100;

// Positive when a, b, c turn counter-clockwise.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace

// Drops the axis nearest to the polygon's normal, so that what is left runs counter-clockwise.
void Triangulator::flatten(std::span<const uint32_t> polygon) {
  const auto point = [&](size_t corner) {
    return glm::dvec3(positions_[polygon[corner]]) - glm::dvec3(positions_[polygon[0]]);
  };
  const auto count = uint32_t(polygon.size());
  glm::dvec3 normal(0);
  for (uint32_t i = 1; i + 1 < count; ++i) normal += glm::cross(point(i), point(i + 1));
  const glm::dvec3 extent = glm::abs(normal);
  const int axis = extent.x > extent.y && extent.x > extent.z ? 0 : extent.y > extent.z ? 1 : 2;
  int across = (axis + 1) % 3, up = (axis + 2) % 3;
  if (normal[axis] < 0) std::swap(across, up);

  corners_.clear();
  for (uint32_t i = 0; i < count; ++i)
    corners_.push_back({{point(i)[across], point(i)[up]}, (i + count - 1) % count, (i + 1) % count});

  // A polygon with no area, or with a NaN, has no inside to respect.
  inward_.clear();
  if (!(extent[axis] > 0) || !std::isfinite(normal.x + normal.y + normal.z)) return;
  for (uint32_t i = 0; i < count; ++i)
    if (turnAt(i) <= 0) inward_.push_back(i);
  std::ranges::sort(inward_, {}, [&](uint32_t corner) { return corners_[corner].point.x; });
}

double Triangulator::turnAt(uint32_t corner) const {
  const Corner& at = corners_[corner];
  return turn(corners_[at.previous].point, at.point, corners_[at.next].point);
}

// An ear is a convex corner whose triangle holds no other corner. If it holds any, it holds an inward one.
bool Triangulator::isEar(uint32_t corner) {
  if (inward_.empty()) return true;
  --stepsLeft_;
  const glm::dvec2 a = corners_[corners_[corner].previous].point, b = corners_[corner].point,
                   c = corners_[corners_[corner].next].point;
  if (a == b || b == c || c == a) return true;
  if (turnAt(corner) <= 0) return false;

  const auto xOf = [&](uint32_t other) { return corners_[other].point.x; };
  const double left = std::min({a.x, b.x, c.x}), right = std::max({a.x, b.x, c.x});
  for (auto other = std::ranges::lower_bound(inward_, left, {}, xOf);
       other != inward_.end() && xOf(*other) <= right; ++other) {
    --stepsLeft_;
    const glm::dvec2 p = corners_[*other].point;
    if (corners_[*other].clipped || p == a || p == b || p == c) continue;
    if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
  }
  return true;
}

void Triangulator::add(std::span<const uint32_t> polygon, std::vector<uint32_t>& triangles) {
  if (polygon.size() == 3) {
    triangles.insert(triangles.end(), polygon.begin(), polygon.end());
    return;
  }
  flatten(polygon);
  stepsLeft_ += kStepsPerCorner * int64_t(polygon.size());

  uint32_t corner = 1;
  for (size_t left = polygon.size(), failures = 0; left >= 3;) {
    if (stepsLeft_ < 0)
      throw Error("a concave face of {} corners is too intricate; export the mesh as triangles",
                  polygon.size());
    Corner& at = corners_[corner];
    // A polygon that crosses itself may have no ear. After a full round, any corner will do.
    if (left > 3 && failures < left && !isEar(corner)) {
      ++failures;
      corner = at.next;
      continue;
    }
    triangles.insert(triangles.end(), {polygon[at.previous], polygon[corner], polygon[at.next]});
    corners_[at.previous].next = at.next;
    corners_[at.next].previous = at.previous;
    at.clipped = true;
    --left;
    failures = 0;
    // A convex polygon becomes a fan. Otherwise skipping a corner keeps ears small and quick to test.
    corner = inward_.empty() ? at.next : corners_[at.next].next;
  }
}

}  // namespace rastrum
