// Textured, lit spheres in perspective, two deep. A ray meets a true sphere in closed form, which gives the
// right picture but for the silhouettes.
#pragma once

#include "bench/workload.h"

namespace rastrum::bench {

struct Sphere {
  glm::dvec3 centre;
  double radius;
};

struct Hit {
  glm::dvec3 paint() const;  // As the texture stores it.

  glm::dvec3 position, normal;
};

// Where a ray of length 1 from the origin first meets a sphere.
std::optional<Hit> firstHit(const std::vector<Sphere>& spheres, const glm::dvec3& ray);

// From stored paint to light, and from light to the screen. Neither may be very dark or very bright.
glm::dvec3 decoded(const glm::dvec3& paint);
glm::dvec3 shown(const glm::dvec3& light);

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
};

}  // namespace rastrum::bench
