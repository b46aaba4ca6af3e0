#include "scene/camera.h"

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "raster/error.h"

namespace rastrum {
namespace {

glm::dmat3 rotation(double degrees, const glm::dvec3& axis) {
  return glm::rotate(glm::dmat4(1), glm::radians(degrees), axis);
}

// Stops at the poles, so that the picture never turns upside down.
glm::dmat3 swing(const glm::dmat3& axes, const glm::dvec3& up, const Bearing& by) {
  const double elevation = glm::degrees(std::asin(std::clamp(glm::dot(axes[2], up), -1.0, 1.0)));
  const double rise = std::clamp(by.elevationDegrees, -90 - elevation, 90 - elevation);
  return rotation(by.azimuthDegrees, up) * rotation(-rise, axes[0]) * axes;
}

struct NearAndFar {
  double nearest, farthest;
};

NearAndFar nearAndFar(const Camera& camera, const Bounds& bounds) {
  NearAndFar range{camera.distance, camera.distance};
  if (!bounds.empty()) {
    const double middle = glm::dot(camera.eye() - bounds.center(), camera.axes[2]);
    const double half = glm::dot(bounds.size(), glm::abs(camera.axes[2])) / 2;
    range = {middle - half, middle + half};
  }
  // Slack for rounding, and so that a flat model seen face on still has some depth.
  const double slack = 0.01 * std::max({std::abs(range.nearest), std::abs(range.farthest), camera.distance});
  range = {range.nearest - slack, range.farthest + slack};

  if (!camera.orthographic || camera.isPlaced) {
    // From inside a model the near plane cannot fit. Reversed depth loses nothing by one that is very close.
    range.farthest = std::max(range.farthest, slack);
    const double closest = camera.orthographic ? 0 : 1e-6 * std::min({range.farthest, camera.distance, 1.0});
    range.nearest = std::max(range.nearest, closest);
  }
  range = {camera.nearDistance.value_or(range.nearest), camera.farDistance.value_or(range.farthest)};
  if (range.nearest < range.farthest) return range;
  // The plane that was given has left nothing in view.
  if (camera.nearDistance) return {range.nearest, range.nearest + slack};
  return {range.farthest / 2, range.farthest};
}

}  // namespace

glm::dmat3 uprightAxes(const glm::dvec3& up) {
  const glm::dvec3 right = std::abs(up.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, -up.x, 0);
  const glm::dvec3 front = glm::normalize(glm::cross(right, up));
  return {glm::cross(up, front), up, front};
}

double Camera::halfHeight() const { return distance * std::tan(glm::radians(fovDegrees) / 2); }

void Camera::lookAt(const glm::dvec3& eye, const glm::dvec3& point) {
  if (eye == point) throw Error("the eye and the target are both at {},{},{}", eye.x, eye.y, eye.z);
  target = point;
  distance = glm::distance(eye, point);
  const glm::dvec3 backward = (eye - point) / distance, across = glm::cross(up, backward);
  const glm::dvec3 right = glm::length(across) > 1e-12 ? glm::normalize(across) : uprightAxes(up)[0];
  axes = {right, glm::cross(backward, right), backward};
}

void Camera::lookFrom(const Bearing& bearing) { axes = swing(uprightAxes(up), up, bearing); }

void Camera::move(const CameraMove& move) {
  axes = swing(axes, up, move.orbit);
  const glm::dvec3 lookedBack = axes[2];
  axes = swing(axes, up, move.turn);
  target += (lookedBack - axes[2]) * distance;
  target += axes * (glm::dvec3(move.pan * (2 * halfHeight()), 0) + move.fly);
  distance = std::clamp(distance / move.zoom, 1e-30, 1e30);
}

glm::dmat4 Camera::worldToView() const { return glm::translate(glm::dmat4(glm::transpose(axes)), -eye()); }

View Camera::view(double aspect, const Bounds& bounds) const {
  const auto [nearest, farthest] = nearAndFar(*this, bounds);
  const glm::dvec2 half = halfHeight() * glm::dvec2(aspect, 1);
  if (orthographic) return {worldToView(), glm::ortho(-half.x, half.x, -half.y, half.y, nearest, farthest)};
  // Past this ratio, rounding could bring a fitted far plane into the model.
  const bool isEndless = !farDistance && farthest > 1e12 * nearest;
  const double fov = glm::radians(fovDegrees);
  return {worldToView(), isEndless ? glm::infinitePerspective(fov, aspect, nearest)
                                   : glm::perspective(fov, aspect, nearest, farthest)};
}

}  // namespace rastrum
