#pragma once

#include "app/subject/subject.h"
#include "scene/lessons/media.h"

namespace rastrum {

// A user's shader alone, on a square that fills the picture.
class ShaderSubject : public Subject {
 public:
  ShaderSubject(const SubjectOptions& options, Renderer& renderer);

  std::string name() const override;
  void draw(Frame& frame) override;
  // Only a skybox has one.
  std::optional<View> view() const override { return view_; }

  bool isAnimated() const override;
  void setTime(double seconds) override { seconds_ = seconds; }

  void moveCamera(const CameraMove& move) override { camera_.move({.orbit = move.orbit}); }
  void resetCamera() override { camera_ = {.fovDegrees = 60, .nearDistance = 0.1, .farDistance = 100}; }

 private:
  std::shared_ptr<LessonMedia> media_;
  double seconds_;
  Camera camera_;
  std::optional<View> view_;
};

}  // namespace rastrum
