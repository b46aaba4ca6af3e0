#include "scene/mesh/point_spacing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <random>

namespace rastrum {
namespace {

constexpr size_t kMostCandidates = 8192, kProbes = 48, kNeighbours = 6;

// One at random from each of equal stretches. Even steps could fall in with a scanner's rows.
std::vector<glm::dvec3> thinnedOut(const Primitive& cloud) {
  const size_t total = cloud.elementCount(), count = std::min(total, kMostCandidates);
  std::minstd_rand random;
  std::vector<glm::dvec3> points(count);
  for (size_t i = 0; i < count; ++i) {
    const size_t first = i * total / count, end = (i + 1) * total / count;
    points[i] = cloud.positions[cloud.vertexAt(uint32_t(first + random() % (end - first)), 0)];
  }
  return points;
}

// Infinite if it has too few.
double squaredReachOfNeighbours(const glm::dvec3& point, std::span<const glm::dvec3> others) {
  std::array<double, kNeighbours> nearest;
  nearest.fill(HUGE_VAL);
  for (const glm::dvec3& other : others) {
    const double squared = glm::dot(other - point, other - point);
    if (!(squared > 0 && squared < nearest.back())) continue;
    nearest.back() = squared;
    std::ranges::sort(nearest);
  }
  return nearest.back();
}

}  // namespace

float pointDiameter(const Primitive& cloud) {
  // Random points leave e^-2.5 of a surface open at this width, and evenly spread ones nothing.
  constexpr double kShareOfReach = 1.3, kShareOfCloud = 0.012;
  const std::vector<glm::dvec3> points = thinnedOut(cloud);
  if (points.empty() || cloud.bounds.empty()) return 0;
  std::array<double, kProbes> reaches;
  for (size_t probe = 0; probe < kProbes; ++probe)
    reaches[probe] = squaredReachOfNeighbours(points[probe * points.size() / kProbes], points);
  std::ranges::sort(reaches);
  // On a surface, the area for each point falls as their number rises.
  const double reach = std::sqrt(reaches[kProbes / 2] * double(points.size()) / double(cloud.elementCount()));
  return float(std::min(kShareOfReach * reach, kShareOfCloud * glm::length(cloud.bounds.size())));
}

}  // namespace rastrum
