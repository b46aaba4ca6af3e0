// A small program that shows one idea. docs/lessons.md lists them, and docs/shaders.md says how to add one.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "raster/frame.h"
#include "scene/camera.h"
#include "scene/lessons/media.h"
#include "scene/lessons/switches.h"

namespace rastrum {

// A camera's matrices, ready to be uniforms.
struct Shot {
  glm::mat4 view, projection;
  glm::mat4 worldToClip;  // projection * view
  glm::vec3 eye;
};

class Lesson {
 public:
  static constexpr glm::vec4 kBackdrop{0.08F, 0.09F, 0.12F, 1};

  Lesson() = default;
  Lesson(const Lesson&) = delete;
  Lesson& operator=(const Lesson&) = delete;
  virtual ~Lesson() = default;

  // Sets the frame's clear colour and records the draws.
  void record(Frame& frame);

  // What the last record() turned out to use.
  bool isAnimated() const { return readTime_; }
  const std::optional<View>& view() const { return view_; }

  std::span<Switch* const> switches() const { return switches_; }
  // Takes NAME=VALUE. An error lists the names or the values that there are.
  void set(std::string_view assignment);
  // Steps the sliders that this key belongs to, and says whether there were any.
  bool press(std::string_view key);
  // The place runs from (-1, -1) at the picture's bottom left to (1, 1) at its top right.
  virtual void click(glm::vec2 /*place*/) {}

  // The user may orbit and zoom around wherever the lesson puts its camera.
  void moveCamera(const CameraMove& move);
  void resetCamera() { detour_ = {}; }

  double seconds = 0;
  std::shared_ptr<LessonMedia> media = std::make_shared<LessonMedia>();

 protected:
  virtual void draw(Frame& frame) = 0;

  // In seconds. A lesson that never asks is a still picture, which the window need not draw again.
  float time();
  // gluLookAt with +Y up, plus the user's own moves.
  Shot lookAt(const glm::vec3& eye, const glm::vec3& target, const glm::mat4& projection);

 private:
  friend struct Switch;

  std::vector<Switch*> switches_;
  CameraMove detour_;
  std::optional<View> view_;
  bool readTime_ = false;
};

}  // namespace rastrum
