#include "scene/mesh/local_origin.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "scene/formats/large_vector.h"

namespace rastrum {
namespace {

// Steps of a large prime come to no point twice, and do not fall in with the rows of a grid.
std::vector<glm::dvec3> finiteSample(std::span<const glm::dvec3> points, std::span<const uint32_t> used) {
  constexpr uint64_t kMostSamples = 1024, kPrime = 2'654'435'761;
  const uint64_t count = used.empty() ? points.size() : used.size();
  std::vector<glm::dvec3> sample;
  for (uint64_t i = 0; i < std::min(count, kMostSamples); ++i) {
    const size_t place = i * kPrime % count;
    const glm::dvec3& point = points[used.empty() ? place : used[place]];
    if (std::isfinite(point.x + point.y + point.z)) sample.push_back(point);
  }
  return sample;
}

template <class Measure>
double medianOf(std::span<glm::dvec3> points, const Measure& measure) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, measure);
  return measure(*middle);
}

}  // namespace

glm::dvec3 localOrigin(std::span<const glm::dvec3> points, std::span<const uint32_t> used) {
  std::vector<glm::dvec3> sample = finiteSample(points, used);
  if (sample.empty()) return glm::dvec3(0);
  glm::dvec3 middle;
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] = medianOf(sample, [&](const glm::dvec3& point) { return point[axis]; });
  const double radius =
      medianOf(sample, [&](const glm::dvec3& point) { return glm::distance(point, middle); });
  // Nearer than this, floats lose no more than five bits, and the numbers stay as the file has them.
  return glm::length(middle) > 32 * radius ? middle : glm::dvec3(0);
}

std::vector<glm::vec3> relativeTo(const glm::dvec3& origin, std::span<const glm::dvec3> points) {
  std::vector<glm::vec3> positions = largeVector<glm::vec3>(points.size());
  // Adding zero turns -0 into 0, so that equal positions have equal bytes.
  for (size_t i = 0; i < points.size(); ++i) positions[i] = glm::vec3(points[i] - origin) + 0.0f;
  return positions;
}

}  // namespace rastrum
