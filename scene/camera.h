// A camera that can be moved about, and the View that it gives.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <optional>

#include "scene/bounds.h"
#include "scene/view.h"

namespace rastrum {

// Right, up and front in a world whose up is `up`: +X, +Y and +Z, turned as little as it takes.
glm::dmat3 uprightAxes(const glm::dvec3& up);

// A place on a sphere around the target. At 0 and 0 the camera faces the model's front.
struct Bearing {
  double azimuthDegrees = 0;    // Towards the model's right.
  double elevationDegrees = 0;  // Upwards.
};

// What a hand on the mouse or the keys asks of a camera.
struct CameraMove {
  Bearing orbit;      // The eye goes around the target.
  Bearing turn;       // The target goes around the eye.
  glm::dvec2 pan{0};  // Right and up, in heights of the picture.
  glm::dvec3 fly{0};  // Right, up and backwards, in scene units.
  double zoom = 1;    // Divides the distance to the target.
};

struct Camera {
  glm::dvec3 target{0};
  double distance = 1;
  glm::dmat3 axes{1};      // The picture's right and up, and the direction from the target to the eye.
  glm::dvec3 up{0, 1, 0};  // The axis that orbits go around.

  double fovDegrees = 30;     // Vertical.
  bool orthographic = false;  // Things at the target's distance keep the size that perspective gives them.
  std::optional<double> nearDistance, farDistance;
  // Its eye was chosen, so even without perspective it sees nothing behind that.
  bool isPlaced = false;

  glm::dvec3 eye() const { return target + axes[2] * distance; }
  // Half of what the picture shows from top to bottom, at the target.
  double halfHeight() const;

  // Throws if the two points are the same.
  void lookAt(const glm::dvec3& eye, const glm::dvec3& point);
  void lookFrom(const Bearing& bearing);
  void move(const CameraMove& move);

  glm::dmat4 worldToView() const;

  // A near or far plane that was not given is fitted to `bounds`.
  View view(double aspect, const Bounds& bounds) const;
};

}  // namespace rastrum
