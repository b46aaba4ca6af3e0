#include "scene/lessons/lesson.h"

#include <fmt/format.h>

#include "scene/text/typed_value.h"

namespace rastrum {

void Lesson::record(Frame& frame) {
  frame.setClearColor(kBackdrop);
  readTime_ = false;
  view_.reset();
  draw(frame);
}

void Lesson::set(std::string_view assignment) {
  const size_t equals = assignment.find('=');
  std::vector<std::string_view> names(switches_.size());
  std::ranges::transform(switches_, names.begin(), &Switch::name);
  Switch& chosen = *switches_[parseChoice(assignment.substr(0, equals), names)];
  if (equals == std::string_view::npos)
    throw Error("{0} needs a value ({1}), as in {0}={2}", chosen.name, chosen.allowedText(), chosen.text());
  chosen.set(assignment.substr(equals + 1));
}

bool Lesson::press(std::string_view key) {
  bool used = false;
  for (Switch* slider : switches_) {
    const SliderKeys& keys = slider->keys;
    if (key.empty() || (key != keys.less && key != keys.more)) continue;
    slider->nudge(key == keys.more ? keys.step : -keys.step);
    used = true;
  }
  return used;
}

void Lesson::moveCamera(const CameraMove& move) {
  if (!view_) return;
  Bearing& orbit = detour_.orbit;
  orbit.azimuthDegrees += move.orbit.azimuthDegrees;
  orbit.elevationDegrees = std::clamp(orbit.elevationDegrees + move.orbit.elevationDegrees, -120.0, 90.0);
  detour_.zoom = std::clamp(detour_.zoom * move.zoom, 0.1, 10.0);
}

float Lesson::time() {
  readTime_ = true;
  return float(seconds);
}

Shot Lesson::lookAt(const glm::vec3& eye, const glm::vec3& target, const glm::mat4& projection) {
  Camera camera;
  camera.lookAt(eye, target);
  camera.move(detour_);
  view_ = {camera.worldToView(), projection};
  return {view_->worldToView, projection, view_->viewToClip * view_->worldToView, camera.eye()};
}

}  // namespace rastrum
