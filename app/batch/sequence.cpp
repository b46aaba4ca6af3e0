#include "app/batch/sequence.h"

#include <algorithm>
#include <cmath>

namespace rastrum {
namespace {

constexpr double kRounding = 1e-3;  // Of a frame: files store times as floats.

// The frames that start before the animation ends.
int framesInAnimation(const Job& job, const Subject& subject) {
  const double seconds = subject.duration().value_or(0) - job.options.picture.subject.seconds.value_or(0);
  const double frames = std::ceil(seconds * *job.options.fps - kRounding);
  if (frames > kMaxFrames)
    throw Error("{}: its animation has {} frames, above the limit of {}", subject.name(), frames, kMaxFrames);
  return int(std::max(frames, 1.0));
}

Bearing bearingOf(const Camera& camera) {
  const glm::dmat3 upright = glm::transpose(uprightAxes(camera.up)) * camera.axes;
  return {glm::degrees(std::atan2(-upright[0].z, upright[0].x)),
          glm::degrees(std::asin(std::clamp(upright[2].y, -1.0, 1.0)))};
}

}  // namespace

Sequence::Sequence(const Job& job, Subject& subject, ThreadPool& threads)
    : job_(job), frameCount_(job.frameCount ? *job.frameCount : framesInAnimation(job, subject)) {
  auto* model = dynamic_cast<ModelSubject*>(&subject);
  if (!model || frameCount_ == 1 || !job.cameras.empty()) return;
  if (model->framing().stored && !job.options.turntable) return;  // The file may animate its camera.
  camera_ = steadyCamera(*model, threads);
}

// One target and one distance for the whole sequence, far enough for a spread of its frames.
Camera Sequence::steadyCamera(ModelSubject& model, ThreadPool& threads) const {
  constexpr int kMostSamples = 13;  // A prime, so as not to keep step with a model's symmetry.
  const double aspect = double(job_.pictureSize(0).x) / job_.pictureSize(0).y;
  const auto place = [&](const CameraOptions& framing, int frame) {
    setTime(model, frame);
    model.frameWith(framing);
    model.aim(aspect, threads);
    return model.camera();
  };
  CameraOptions framing = model.framing();
  Camera camera = place(framing, 0);
  if (framing.eye || framing.stored) return camera;

  std::vector<int> samples(std::min(frameCount_, kMostSamples));
  for (int i = 0; i < std::ssize(samples); ++i) samples[i] = i * frameCount_ / int(samples.size());
  Bounds swept = model.bounds();
  if (job_.options.fps) {
    // An animation may hide every node for a while.
    std::erase_if(samples, [&](int frame) {
      const Camera framed = place(framing, frame);
      if (swept.empty()) camera = framed;
      swept.include(model.bounds());
      return model.bounds().empty();
    });
  }
  if (swept.empty()) return camera;

  const Bearing first = bearingOf(camera);
  framing.target = camera.target = framing.target.value_or(swept.center());
  framing.elevationDegrees = first.elevationDegrees;
  for (const int frame : samples) {
    framing.azimuthDegrees = first.azimuthDegrees + turnAt(frame).azimuthDegrees;
    camera.distance = std::max(camera.distance, place(framing, frame).distance);
  }
  return camera;
}

void Sequence::setTime(Subject& subject, int frame) const {
  if (!job_.options.fps) return;
  const double seconds = job_.options.picture.subject.seconds.value_or(0) + frame / *job_.options.fps;
  const double duration = subject.duration().value_or(0);
  if (duration == 0) return subject.setTime(seconds);
  // A frame at the animation's end, give or take rounding, has the last pose. Only a later one starts again.
  const double rounding = kRounding / *job_.options.fps;
  const double inLoop = seconds - duration * std::max(std::ceil((seconds - rounding) / duration) - 1, 0.0);
  subject.setTime(inLoop > 0 && inLoop > duration - rounding ? duration : inLoop);
}

Bearing Sequence::turnAt(int frame) const {
  return {.azimuthDegrees = job_.options.turntable ? 360.0 * frame / frameCount_ : 0};
}

void Sequence::stage(Subject& subject, int frame) const {
  setTime(subject, frame);
  auto* model = dynamic_cast<ModelSubject*>(&subject);
  if (!model) {
    subject.resetCamera();
    subject.moveCamera({.orbit = turnAt(frame)});
  } else if (!job_.cameras.empty()) {
    model->setCalibration(job_.cameras[frame % job_.cameras.size()]);
  } else if (camera_) {
    Camera turned = *camera_;
    turned.move({.orbit = turnAt(frame)});
    model->setCamera(turned);
  }
}

}  // namespace rastrum
