#include "app/subject/calibration.h"

#include <glm/geometric.hpp>

#include "scene/camera.h"

namespace rastrum {
namespace {

constexpr glm::dvec2 kRowsRunDown(1, -1);

glm::dvec2 middlePixel(glm::ivec2 size) { return glm::dvec2(size - 1) / 2.0; }

}  // namespace

Calibration Calibration::of(const View& view, glm::ivec2 size) {
  const glm::dmat4& lens = view.viewToClip;
  const bool orthographic = view.isOrthographic();
  const glm::dvec2 half = glm::dvec2(size) / 2.0, axisInClip = orthographic ? lens[3] : -lens[2];
  // Where the clip depth is -w or w. An endless projection has no far plane.
  const auto distanceAt = [&](double side) {
    const double distance = (lens[3].z - side * lens[3].w) / (lens[2].z - side * lens[2].w);
    return std::isfinite(distance) ? std::optional(distance) : std::nullopt;
  };
  return {.size = size,
          .worldToView = view.worldToView,
          .orthographic = orthographic,
          .focalLength = glm::dvec2(lens[0].x, lens[1].y) * half,
          .principalPoint = middlePixel(size) + axisInClip * half * kRowsRunDown,
          .nearDistance = distanceAt(-1),
          .farDistance = distanceAt(1)};
}

Calibration Calibration::resized(glm::ivec2 newSize) const {
  const double scale = double(newSize.y) / size.y;
  Calibration result = *this;
  result.size = newSize;
  result.focalLength *= scale;
  result.principalPoint = middlePixel(newSize) + (principalPoint - middlePixel(size)) * scale;
  return result;
}

View Calibration::view(const Bounds& bounds) const {
  // An ordinary camera in the same place supplies the mapping of depth.
  const glm::dvec3 eye = View{worldToView}.eye();
  const double toModel = bounds.empty() ? 0 : glm::distance(eye, bounds.center());
  Camera plain{.distance = toModel > 0 ? toModel : 1,
               .axes = glm::transpose(glm::dmat3(worldToView)),
               .orthographic = orthographic,
               .nearDistance = nearDistance,
               .farDistance = farDistance,
               .isPlaced = true};
  plain.target = eye - plain.axes[2] * plain.distance;
  glm::dmat4 lens = plain.view(1, bounds).viewToClip;

  const glm::dvec2 half = glm::dvec2(size) / 2.0;
  const glm::dvec2 axisInClip = (principalPoint - middlePixel(size)) / half * kRowsRunDown;
  for (int axis = 0; axis < 2; ++axis) {
    lens[axis][axis] = focalLength[axis] / half[axis];
    lens[orthographic ? 3 : 2][axis] = orthographic ? axisInClip[axis] : -axisInClip[axis];
  }
  return {worldToView, lens};
}

}  // namespace rastrum
