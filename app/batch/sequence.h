// The moment and the camera of each of a subject's frames. A frame depends on its number alone, so any thread
// or machine can draw any of them.
#pragma once

#include "app/batch/job.h"
#include "app/subject/model_subject.h"

namespace rastrum {

class Sequence {
 public:
  // Leaves the subject at no particular frame.
  Sequence(const Job& job, Subject& subject, ThreadPool& threads);

  int frameCount() const { return frameCount_; }

  // Sets the subject, or a copy of it, up for a frame. A lesson must have been recorded before.
  void stage(Subject& subject, int frame) const;

 private:
  void setTime(Subject& subject, int frame) const;
  Bearing turnAt(int frame) const;
  Camera steadyCamera(ModelSubject& model, ThreadPool& threads) const;

  const Job& job_;
  int frameCount_;
  std::optional<Camera> camera_;  // Before the turntable turns it.
};

}  // namespace rastrum
