// A camera as computer vision states it: a pose, and a lens measured in pixels.
#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "scene/bounds.h"
#include "scene/view.h"

namespace rastrum {

// OpenCV's camera has Y down and looks along +Z. This turns either convention into the other.
inline const glm::dmat4 kFlipYAndZ({1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 1});

// A rotation that was printed with few digits is made exact again. Throws unless the matrix is nearly a
// rotation and a translation.
glm::dmat4 exactlyRigid(const glm::dmat4& matrix);

struct Calibration {
  static Calibration of(const View& view, glm::ivec2 size);

  // These two throw unless the matrix has the form that their convention asks for.
  // [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]
  void setIntrinsics(const glm::dmat3& matrix);
  // OpenGL's matrix. It brings its near and far planes.
  void setProjection(const glm::dmat4& viewToClip);

  glm::dmat3 intrinsics() const;

  // Throws unless the size, the lens and the planes make sense.
  void check() const;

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
