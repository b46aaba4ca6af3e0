#include "scene/calibration.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "raster/image.h"
#include "scene/camera.h"

namespace rastrum {
namespace {

constexpr glm::dvec2 kRowsRunDown(1, -1);

glm::dvec2 middlePixel(glm::ivec2 size) { return glm::dvec2(size - 1) / 2.0; }

}  // namespace

glm::dmat4 exactlyRigid(const glm::dmat4& matrix) {
  const glm::dvec3 x = glm::normalize(glm::dvec3(matrix[0]));
  const glm::dvec3 z = glm::normalize(glm::cross(x, glm::dvec3(matrix[1])));
  const glm::dmat4 exact({x, 0}, {glm::cross(z, x), 0}, {z, 0}, {glm::dvec3(matrix[3]), 1});
  for (int column = 0; column < 4; ++column)
    if (!(glm::distance(matrix[column], exact[column]) < 0.01))
      throw Error("must be a rotation with no scale or mirroring, and a translation in its last column");
  return exact;
}

void Calibration::setIntrinsics(const glm::dmat3& matrix) {
  focalLength = {matrix[0].x, matrix[1].y};
  principalPoint = matrix[2];
  if (matrix != intrinsics()) throw Error("must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]");
}

void Calibration::setProjection(const glm::dmat4& viewToClip) {
  const glm::dvec4 lastRow = glm::transpose(viewToClip)[3];
  if (lastRow != glm::dvec4(0, 0, -1, 0) && lastRow != glm::dvec4(0, 0, 0, 1))
    throw Error("must end in the row [0, 0, -1, 0] or [0, 0, 0, 1]");
  *this = of({worldToView, viewToClip}, size);
}

glm::dmat3 Calibration::intrinsics() const {
  return {{focalLength.x, 0, 0}, {0, focalLength.y, 0}, {principalPoint, 1}};
}

void Calibration::check() const {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMaxImageSide)
    throw Error("has the size {}x{}, but each side must be from 1 to {}", size.x, size.y, kMaxImageSide);
  if (focalLength.x <= 0 || focalLength.y <= 0) throw Error("has a focal length that is not above 0");
  if (!orthographic && (nearDistance.value_or(1) <= 0 || farDistance.value_or(1) <= 0))
    throw Error("has a near or far plane that is not in front of the eye");
  if (nearDistance && farDistance && *nearDistance >= *farDistance)
    throw Error("has a near plane that is not before its far plane");
  if (!std::isfinite(glm::length(focalLength) + glm::length(principalPoint) + glm::length(worldToView[3]) +
                     nearDistance.value_or(0) + farDistance.value_or(0)))
    throw Error("has a number that is not finite");
}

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
  if (newSize == size) return *this;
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
