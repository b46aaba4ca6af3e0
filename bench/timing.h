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

// A workload with its textures made and its framebuffer allocated.
class Runner {
 public:
  Runner(const Workload& workload, const RendererOptions& options);

  FrameTime drawFrame();
  const Image& picture() const { return target_.color(); }
  Renderer& renderer() { return renderer_; }

 private:
  View view_;
  Renderer renderer_;
  Framebuffer target_;
  ModelPainter painter_;
};

}  // namespace rastrum::bench
