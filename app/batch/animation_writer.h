// Puts frames that several threads draw back in order, into an animation or onto standard output.
#pragma once

#include <condition_variable>
#include <mutex>

#include "app/batch/output_stream.h"

namespace rastrum {

class AnimationWriter {
 public:
  AnimationWriter(const Job& job, OutputFile file, int frameCount);

  // Encodes the picture, then waits for the frames before it. The last frame completes the file.
  void add(int frame, const Image& picture, ThreadPool& threads);

  // Releases whoever waits for a frame that will never come.
  void abandon();

 private:
  const Job& job_;
  OutputFile file_;
  int frameCount_;
  std::unique_ptr<AnimationEncoder> encoder_;  // Null for a plain run of pictures.

  std::mutex mutex_;
  std::optional<OutputStream> stream_;  // From the first frame on.
  std::condition_variable advanced_;
  int nextFrame_ = 0;
  bool isAbandoned_ = false;
};

}  // namespace rastrum
