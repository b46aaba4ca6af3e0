// One loaded model of a batch, and the frames of it that are to be drawn.
#pragma once

#include "app/batch/animation_writer.h"
#include "app/batch/sequence.h"

namespace rastrum {

struct ModelTask {
  // Loads the model, and throws if one of its outputs would replace an input.
  ModelTask(const Job& job, size_t source, SubjectOptions options, Renderer& renderer);

  // Writes the files that need no drawing: the table of ids, and the list of cameras.
  void writeTables(ThreadPool& threads);

  // A subject of its own for another thread. Nothing may change `subject` meanwhile.
  std::unique_ptr<Subject> copySubject(Renderer& renderer) const;

  const Job& job;
  size_t source;
  SubjectOptions options;
  std::unique_ptr<Subject> subject;
  Sequence sequence;
  std::vector<int> frames;
  std::optional<AnimationWriter> animation;

  std::atomic<bool> wasSeenEmpty = false, hadDepthMisfits = false;
  size_t framesClaimed = 0;  // The scheduler's mutex guards it.
};

}  // namespace rastrum
