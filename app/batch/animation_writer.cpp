#include "app/batch/animation_writer.h"

namespace rastrum {

AnimationWriter::AnimationWriter(const Job& job, OutputFile file, int frameCount)
    : job_(job),
      file_(std::move(file)),
      frameCount_(frameCount),
      encoder_(frameCount > 1 ? makeAnimationEncoder(job.pictureSize(0), job.encoding) : nullptr) {}

void AnimationWriter::add(int frame, const Image& picture, ThreadPool& threads) {
  constexpr double kUsualFps = 25;
  const double fps = job_.options.fps.value_or(kUsualFps);
  Bytes encoded = encoder_ ? encoder_->encodeFrame(picture) : encodePicture(picture, job_.encoding, threads);

  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return nextFrame_ == frame || isAbandoned_; });
  if (isAbandoned_) return;
  if (frame == 0) stream_.emplace(file_, encoder_ ? encoder_->lateHeader().size() : 0);
  stream_->append(encoder_ ? encoder_->append(std::move(encoded), (frame + 1) / fps) : std::move(encoded));
  if (frame + 1 == frameCount_) {
    if (encoder_) stream_->append(encoder_->finish());
    stream_->finish(encoder_ ? encoder_->lateHeader() : Bytes());
  }
  ++nextFrame_;
  advanced_.notify_all();
}

void AnimationWriter::abandon() {
  const std::lock_guard lock(mutex_);
  isAbandoned_ = true;
  advanced_.notify_all();
}

}  // namespace rastrum
