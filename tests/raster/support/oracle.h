// A plain scalar rasterizer, written from the OpenGL specification. It shares no code with the product:
// it reads only the structs that describe a draw.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>

namespace oracle {

// In 256ths of a pixel from the bottom left.
struct Point {
  int64_t x, y;
};

Point samplePoint(int pixelX, int pixelY, int samples, int sample);

int64_t doubleArea(const std::array<Point, 3>& triangle);

// By the top-left rule, for either winding.
bool covers(const std::array<Point, 3>& triangle, Point sample);

// By the diamond-exit rule.
bool lineCovers(Point start, Point end, int pixelX, int pixelY);

// Where the ray through a point of the picture meets a triangle in clip space. Nothing is clipped or divided.
struct Hit {
  std::array<double, 3> weights;  // Sum to 1.
  glm::dvec4 clipPosition;
  bool visible;  // Inside the triangle, and between the near and far planes.
};

Hit castRay(const std::array<glm::vec4, 3>& clipCorners, double ndcX, double ndcY);

}  // namespace oracle
