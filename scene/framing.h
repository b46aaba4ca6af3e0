// Places a camera for a model: where the user says, where the file says, or so that the model fills the
// picture.
#pragma once

#include <optional>

#include "scene/camera.h"
#include "scene/pose.h"

namespace rastrum {

// Whatever is left out is chosen to suit the model.
struct CameraOptions {
  std::optional<int> stored;  // In Model::cameras.
  std::optional<glm::dvec3> eye, target;
  std::optional<double> azimuthDegrees, elevationDegrees;
  std::optional<double> fovDegrees, nearDistance, farDistance;
  bool orthographic = false;
  glm::dvec3 up{0, 1, 0};
  std::optional<glm::dvec3> towardsKeyLight;  // If set, the shadow on the ground is framed too.
};

// `bounds` is worldBounds() of the pose, or a painter's framedBounds(): vertices far outside it are not
// framed. Throws if the stored camera is not in the pose's scene.
Camera placeCamera(const CameraOptions& options, const Model& model, const Pose& pose, const Bounds& bounds,
                   double aspect, ThreadPool& threads);

}  // namespace rastrum
