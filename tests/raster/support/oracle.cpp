#include "tests/raster/support/oracle.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace oracle {

Point samplePoint(int pixelX, int pixelY, int samples, int sample) {
  const std::array<Point, 4> pattern{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
  const Point within = samples == 1 ? Point{128, 128} : pattern[sample];
  return {256 * pixelX + within.x, 256 * pixelY + within.y};
}

int64_t doubleArea(const std::array<Point, 3>& t) {
  return (t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[2].x - t[0].x) * (t[1].y - t[0].y);
}

bool covers(const std::array<Point, 3>& triangle, Point sample) {
  const int64_t winding = doubleArea(triangle) > 0 ? 1 : -1;
  for (int i = 0; i < 3; ++i) {
    // A sample on the edge is tried again a little to the right, and then a little below.
    const auto side = [&](Point p) { return winding * doubleArea({triangle[i], triangle[(i + 1) % 3], p}); };
    const std::array tries{side(sample), side({sample.x + 1, sample.y}), side({sample.x, sample.y - 1})};
    if (tries <= std::array<int64_t, 3>{}) return false;
  }
  return doubleArea(triangle) != 0;
}

bool lineCovers(Point start, Point end, int pixelX, int pixelY) {
  // Turned by 45 degrees, the diamond is a square. The line is nudged as the specification says.
  const Point centre = samplePoint(pixelX, pixelY, 1, 0);
  const auto turn = [&](Point p) {
    const double x = double(p.x - centre.x) - 1e-5, y = double(p.y - centre.y) - 1e-10;
    return glm::dvec2(x + y, x - y);
  };
  const glm::dvec2 from = turn(start), to = turn(end),
                   step = glm::dvec2(end.x - start.x + end.y - start.y, end.x - start.x - end.y + start.y);
  if (std::abs(to.x) < 128 && std::abs(to.y) < 128) return false;
  double enter = 0, leave = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double a = (-128 - from[axis]) / step[axis], b = (128 - from[axis]) / step[axis];
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter < leave;
}

// Solves sum(weight x corner).xyw = (ndcX, ndcY, 1) by Cramer's rule (Olano and Greer, 1997).
Hit castRay(const std::array<glm::vec4, 3>& clipCorners, double ndcX, double ndcY) {
  const auto xyw = [&](int i) {
    return glm::dvec3(clipCorners[i % 3].x, clipCorners[i % 3].y, clipCorners[i % 3].w);
  };
  Hit hit{};
  for (int i = 0; i < 3; ++i)
    hit.weights[i] = glm::dot(glm::cross(xyw(i + 1), xyw(i + 2)), glm::dvec3(ndcX, ndcY, 1));
  const double sum = hit.weights[0] + hit.weights[1] + hit.weights[2];
  for (int i = 0; i < 3; ++i) hit.clipPosition += (hit.weights[i] /= sum) * glm::dvec4(clipCorners[i]);
  hit.visible = std::ranges::min(hit.weights) >= 0 && std::abs(hit.clipPosition.z) <= hit.clipPosition.w;
  return hit;
}

}  // namespace oracle
