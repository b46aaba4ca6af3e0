#pragma once

#include "app/subject/lesson_subject.h"

namespace rastrum {

// A lesson in which the user's GLSL stands in for the C++ shaders. It still makes the draws, and its shaders'
// members are the uniforms.
class ShadedLesson : public LessonSubject {
 public:
  ShadedLesson(const SubjectOptions& options, Renderer& renderer);

  void draw(Frame& frame) override;
  bool isAnimated() const override;

 private:
  void reshade(Frame& pass);
};

}  // namespace rastrum
