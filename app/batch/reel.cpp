#include "app/batch/reel.h"

namespace rastrum {

Reel::Reel(const Job& job, OutputFile file, int frameCount)
    : job_(job),
      file_(std::move(file)),
      frameCount_(frameCount),
      movie_(startMovie(job.pictureSize(0), job.encoding)) {}

void Reel::add(int frame, const Image& picture, ThreadPool& threads) {
  constexpr double kUsualFps = 25;
  const double fps = job_.options.fps.value_or(kUsualFps);
  Bytes packed = movie_ ? movie_->pack(picture) : encodePicture(picture, job_.encoding, threads);

  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return nextFrame_ == frame || isAbandoned_; });
  if (isAbandoned_) return;
  if (movie_) {
    movie_->append(std::move(packed), frame / fps, (frame + 1) / fps);
    if (frame + 1 == frameCount_) deliver(file_, movie_->finish());
  } else {
    deliver(file_, packed);
  }
  ++nextFrame_;
  advanced_.notify_all();
}

void Reel::abandon() {
  const std::lock_guard lock(mutex_);
  isAbandoned_ = true;
  advanced_.notify_all();
}

void deliver(const OutputFile& file, ByteView bytes) {
  if (file.output->name.isStandardOutput()) return writeStandardOutput(bytes);
  std::error_code leftToTheWrite;
  std::filesystem::create_directories(file.path.parent_path(), leftToTheWrite);
  writeFile(file.path, bytes);
}

}  // namespace rastrum
