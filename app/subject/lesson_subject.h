#pragma once

#include "app/subject/subject.h"
#include "scene/lessons/catalogue.h"

namespace rastrum {

// The sky and the texture that the options name. The texture's file is added to the inputs.
std::shared_ptr<LessonMedia> loadMedia(const SubjectOptions& options, Renderer& renderer,
                                       std::vector<std::filesystem::path>& inputs);

class LessonSubject : public Subject {
 public:
  LessonSubject(const SubjectOptions& options, Renderer& renderer);

  std::string name() const override { return std::string(entry_->name); }
  void draw(Frame& frame) override { lesson_->record(frame); }
  std::optional<View> view() const override { return lesson_->view(); }

  bool isAnimated() const override { return lesson_->isAnimated(); }
  void setTime(double seconds) override { lesson_->seconds = seconds; }

  void moveCamera(const CameraMove& move) override { lesson_->moveCamera(move); }
  void resetCamera() override { lesson_->resetCamera(); }

  const LessonEntry& entry() const { return *entry_; }
  Lesson& lesson() { return *lesson_; }

  // Starts a lesson afresh, with the same sky and texture.
  void start(const LessonEntry& entry);

 private:
  Simd simd_;
  std::shared_ptr<LessonMedia> media_;
  const LessonEntry* entry_ = nullptr;
  std::unique_ptr<Lesson> lesson_;
};

}  // namespace rastrum
