// Strays are the few vertices that lie many times farther from the model's middle than all others. A real
// part is told from them by its edges: no line or triangle joins two strays.
#include "scene/drawing/stray_vertices.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "scene/drawing/draw_list.h"

namespace rastrum {
namespace {

constexpr double kStrayRatio = 40;  // Of distances from the middle, so 20 times the model's size.
constexpr size_t kMostStrays = 8, kVerticesPerStray = 100;

// An even spread of the vertices, less those that are not finite.
std::vector<glm::dvec3> sampleVertices(std::span<const DrawItem> items, size_t vertices) {
  constexpr size_t kAbout = 128;
  std::vector<glm::dvec3> sample;
  size_t next = 0;
  for (const DrawItem& item : items) {
    for (; next < item.positions.size(); next += vertices / kAbout + 1)
      if (const glm::dvec3 point = item.inWorld(next); std::isfinite(glm::length(point)))
        sample.push_back(point);
    next -= item.positions.size();
  }
  return sample;
}

template <class Measure>
double medianOf(std::vector<glm::dvec3>& points, const Measure& measure) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, measure);
  return measure(*middle);
}

double farthestOfBox(const glm::dvec3& middle, const glm::dvec3& centre, const glm::dvec3& halfSize) {
  return glm::length(glm::abs(centre - middle) + halfSize);
}

// The `count` largest distances of vertices from the middle, falling. Copies of a vertex count once.
std::vector<double> largestDistances(std::span<const DrawItem> items, const glm::dvec3& middle,
                                     size_t count) {
  std::vector<double> largest(count, 0);
  for (const DrawItem& item : items) {
    if (farthestOfBox(middle, item.centre, item.halfSize) <= largest.back()) continue;
    for (size_t vertex = 0; vertex < item.positions.size(); ++vertex) {
      const double distance = glm::distance(item.inWorld(vertex), middle);
      if (!(distance > largest.back()) || std::isinf(distance) || std::ranges::count(largest, distance) > 0)
        continue;
      largest.back() = distance;
      std::ranges::sort(largest, std::greater());
    }
  }
  return largest;
}

// Whether some primitive lies wholly within the radius, and none has two different corners outside it.
bool areStraysBeyond(std::span<const DrawItem> items, const glm::dvec3& middle, double radius) {
  bool leavesPrimitive = false;
  for (const DrawItem& item : items) {
    if (farthestOfBox(middle, item.centre, item.halfSize) <= radius) {
      leavesPrimitive = true;
      continue;
    }
    const Primitive& mesh = *item.surface->primitive;
    const size_t primitives = primitiveCount(mesh.topology, mesh.elementCount());
    for (uint32_t primitive = 0; primitive < primitives; ++primitive) {
      Bounds outside;
      for (int corner = 0; corner < cornerCount(mesh.topology); ++corner)
        if (const glm::dvec3 point = item.inWorld(mesh.vertexAt(primitive, corner));
            glm::distance(point, middle) > radius)
          outside.include(point);
      if (!outside.empty() && outside.low != outside.high) return false;
      leavesPrimitive |= outside.empty();
    }
  }
  return leavesPrimitive;
}

Bounds boundsWithin(std::span<const DrawItem> items, const glm::dvec3& middle, double radius) {
  Bounds bounds;
  for (const DrawItem& item : items)
    for (size_t vertex = 0; vertex < item.positions.size(); ++vertex)
      if (const glm::dvec3 point = item.inWorld(vertex); glm::distance(point, middle) <= radius)
        bounds.include(point);
  return bounds;
}

}  // namespace

Bounds boundsWithoutStrays(std::span<const DrawItem> items, const Bounds& whole) {
  size_t vertices = 0;
  for (const DrawItem& item : items) vertices += item.positions.size();
  std::vector<glm::dvec3> sample = sampleVertices(items, vertices);
  if (sample.empty()) return whole;
  glm::dvec3 middle;
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] = medianOf(sample, [&](const glm::dvec3& point) { return point[axis]; });

  // For nearly every model the sample settles it.
  const double usual =
      medianOf(sample, [&](const glm::dvec3& point) { return glm::distance(point, middle); });
  if (farthestOfBox(middle, whole.center(), whole.size() / 2.0) <= kStrayRatio * usual) return whole;

  const size_t allowed = std::min(1 + vertices / kVerticesPerStray, kMostStrays);
  const std::vector<double> largest = largestDistances(items, middle, allowed + 1);
  for (size_t strays = allowed; strays > 0; --strays) {
    const double rest = largest[strays];
    if (rest > 0 && largest[strays - 1] > kStrayRatio * rest && areStraysBeyond(items, middle, 2 * rest))
      return boundsWithin(items, middle, 2 * rest);
  }
  return whole;
}

}  // namespace rastrum
