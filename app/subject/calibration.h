// A camera as computer vision states it: a pose, and a lens measured in pixels.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "scene/bounds.h"
#include "scene/view.h"

namespace rastrum {

struct Calibration {
  static Calibration of(const View& view, glm::ivec2 size);

  // For another picture. It shows the same from top to bottom, and its width follows.
  Calibration resized(glm::ivec2 newSize) const;

  // A near or far plane that was not given is fitted to `bounds`.
  View view(const Bounds& bounds) const;

  glm::ivec2 size{1};
  glm::dmat4 worldToView{1};  // As in View.
  bool orthographic = false;
  glm::dvec2 focalLength{1};     // If orthographic, pixels for each scene unit.
  glm::dvec2 principalPoint{0};  // Right and down from the centre of the top left pixel.
  std::optional<double> nearDistance, farDistance;
};

}  // namespace rastrum
