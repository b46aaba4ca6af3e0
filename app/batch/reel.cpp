#include "app/batch/reel.h"

namespace rastrum {

Reel::Reel(const Job& job, OutputFile file, int frameCount)
    : job_(job),
      file_(std::move(file)),
      frameCount_(frameCount),
      movie_(frameCount > 1 ? startMovie(job.pictureSize(0), job.encoding) : nullptr) {}

void Reel::add(int frame, const Image& picture, ThreadPool& threads) {
  constexpr double kUsualFps = 25;
  const double fps = job_.options.fps.value_or(kUsualFps);
  Bytes packed = movie_ ? movie_->pack(picture) : encodePicture(picture, job_.encoding, threads);

  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return nextFrame_ == frame || isAbandoned_; });
  if (isAbandoned_) return;
  if (frame == 0) delivery_.emplace(file_, movie_ ? movie_->lateHeader().size() : 0);
  delivery_->append(movie_ ? movie_->append(std::move(packed), (frame + 1) / fps) : std::move(packed));
  if (frame + 1 == frameCount_) {
    if (movie_) delivery_->append(movie_->finish());
    delivery_->finish(movie_ ? movie_->lateHeader() : Bytes());
  }
  ++nextFrame_;
  advanced_.notify_all();
}

void Reel::abandon() {
  const std::lock_guard lock(mutex_);
  isAbandoned_ = true;
  advanced_.notify_all();
}

}  // namespace rastrum
