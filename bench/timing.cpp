#include "bench/timing.h"

#include <algorithm>
#include <cmath>

namespace rastrum::bench {

Timing::Timing(std::vector<FrameTime> times) : frames(times.size()) {
  if (times.empty()) return;
  // The time below which `share` of the frames lie, interpolated between two of them.
  const auto quantile = [&](double FrameTime::* part, double share) {
    std::ranges::sort(times, {}, part);
    const double rank = share * double(times.size() - 1);
    const size_t below = size_t(rank), above = std::min(below + 1, times.size() - 1);
    return 1000 * std::lerp(times[below].*part, times[above].*part, rank - double(below));
  };
  median = quantile(&FrameTime::whole, 0.5);
  fastest = quantile(&FrameTime::whole, 0);
  percentile95 = quantile(&FrameTime::whole, 0.95);
  spread = quantile(&FrameTime::whole, 0.75) - quantile(&FrameTime::whole, 0.25);
  for (const auto stage :
       {&StageTimes::record, &StageTimes::vertices, &StageTimes::primitives, &StageTimes::tiles})
    stages.*stage = quantile(stage, 0.5);
}

double timeOnce(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

Runner::Runner(const Workload& workload, const RendererOptions& options)
    : workload_(workload),
      renderer_(options),
      target_(workload.size, {.samples = workload.samples}),
      painter_(workload.model, workload.settings, renderer_.threads()) {
  for (int frame = 0; frame < kWarmUpFrames; ++frame) drawFrame();
}

FrameTime Runner::drawFrame() {
  const double whole = timeOnce([&] {
    renderer_.render(target_, {}, [&](Frame& frame) {
      // Here, the stage that records is charged for the pose, as it is for the shadow pass.
      if (workload_.moves()) painter_.setMoment(workload_.momentOf(frame_++), renderer_.threads());
      painter_.draw(frame, workload_.view);
    });
  });
  return {renderer_.lastTimes(), whole};
}

const Image& Runner::checkedPicture() {
  frame_ = kCheckedFrame;
  drawFrame();
  return target_.color();
}

}  // namespace rastrum::bench
