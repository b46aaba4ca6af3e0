// Textured, lit spheres in perspective, two deep. A ray meets a true sphere in closed form, which gives the
// right picture but for the silhouettes.
#pragma once

#include "bench/workload.h"

namespace rastrum::bench {

struct Sphere {
  // How far from its centre a line passes, less the radius.
  double gapTo(const glm::dvec3& point, const glm::dvec3& unitDirection) const;

  glm::dvec3 centre;
  double radius;
};

// The eye is at the origin, and looks down -z.
struct SphereScene {
  // In the order of the workload's nodes, which all show its first mesh: a sphere of radius 1.
  std::vector<Sphere> spheres() const;
  Workload workload() const;

  // Through a window position, and of length 1.
  glm::dvec3 rayThrough(glm::dvec2 at) const;
  glm::dvec2 tanHalfFov() const { return {0.5 * size.x / size.y, 0.5}; }

  int textureSide;
  glm::ivec2 size{1920, 1080};
  int samples = 1;
  Shading shading = Shading::Phong;
  glm::ivec2 count{7, 4};  // Of the near layer.
  int rings = 32;
  double diameter = 0.85;  // As a share of the distance between rows.
  glm::dvec3 background{0};
};

}  // namespace rastrum::bench
