// Timing frames, and what the times amount to.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/workload.h"
#include "raster/renderer.h"
#include "scene/model_painter.h"

namespace rastrum::bench {

constexpr int kWarmUpFrames = 3;

// In seconds.
struct FrameTime : StageTimes {
  double whole = 0;
};

// In milliseconds.
struct Timing {
  explicit Timing(std::vector<FrameTime> times = {});

  size_t frames = 0;
  double median = 0, fastest = 0, percentile95 = 0;
  double spread = 0;  // The distance between the quartiles.
  StageTimes stages;  // The median of each.
};

// The seconds that a call takes.
double timeOnce(const std::function<void()>& work);

// A workload with its textures made and its framebuffer allocated. The workload must outlast it.
class Runner {
 public:
  Runner(const Workload& workload, const RendererOptions& options);

  // Draws the next frame.
  FrameTime drawFrame();
  // Draws the frame that Workload::check() knows.
  const Image& checkedPicture();
  Renderer& renderer() { return renderer_; }

 private:
  const Workload& workload_;
  int frame_ = 0;
  Renderer renderer_;
  Framebuffer target_;
  ModelPainter painter_;
};

}  // namespace rastrum::bench
