// Places a camera for a model: where the user says, where the file says, or so that the model fills the
// picture.
#pragma once

#include <optional>

#include "scene/calibration.h"
#include "scene/camera.h"
#include "scene/pose.h"

namespace rastrum {

class ModelPainter;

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

// The same for a painter's scene, and its shadow if there is one. A stored camera is the first object's.
Camera placeCamera(CameraOptions options, const ModelPainter& painter, double aspect, ThreadPool& threads);

// A near or far plane that was not given is fitted to the painter's scene.
View fittedView(const Camera& camera, double aspect, const ModelPainter& painter);
View fittedView(const Calibration& camera, const ModelPainter& painter);

}  // namespace rastrum
