// Between directions and points on a cube map's faces (OpenGL 4.6, table 8.19).
#pragma once

#include <array>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace rastrum {

// In the order +X, -X, +Y, -Y, +Z, -Z.
constexpr int kCubeFaces = 6;

struct CubeAxes {
  glm::dvec3 outward, right, down;
};

inline const CubeAxes& cubeAxes(int face) {
  static const std::array<CubeAxes, kCubeFaces> kAxes{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                                       {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                                       {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                                       {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                                       {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                                       {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};
  return kAxes.at(face);
}

struct CubePoint {
  int face;
  glm::dvec2 uv;  // From the top left of the face's image.
};

// Not normalized.
inline glm::dvec3 cubeDirection(int face, glm::dvec2 uv) {
  const CubeAxes& axes = cubeAxes(face);
  return axes.outward + (2 * uv.x - 1) * axes.right + (2 * uv.y - 1) * axes.down;
}

inline CubePoint cubePoint(const glm::dvec3& direction) {
  int face = 0;
  for (int other = 1; other < kCubeFaces; ++other)
    if (glm::dot(direction, cubeAxes(other).outward) > glm::dot(direction, cubeAxes(face).outward))
      face = other;
  const CubeAxes& axes = cubeAxes(face);
  const glm::dvec2 across(glm::dot(direction, axes.right), glm::dot(direction, axes.down));
  return {face, across / (2 * glm::dot(direction, axes.outward)) + 0.5};
}

}  // namespace rastrum
