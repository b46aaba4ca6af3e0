#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "raster/frame.h"
#include "raster/framebuffer.h"
#include "raster/simd/target.h"
#include "raster/stopwatch.h"
#include "raster/thread_pool.h"

namespace rastrum {

struct RendererOptions {
  int threads = 0;           // 0 means every core that the process may use.
  std::optional<Simd> simd;  // By default, the fastest that this CPU has.
};

// Where a frame's time went, in seconds of the clock on the wall.
struct StageTimes {
  double record = 0;      // The caller's own work, checking draws and planning: on one thread.
  double vertices = 0;    // Vertex shading of large draws.
  double primitives = 0;  // Assembly, culling, clipping and binning, and the vertices of small draws.
  double tiles = 0;       // Coverage, tests, fragment shading, blending and resolve.

  // Both are 1, unless the vertices did not fit in memory at once, or the clipper needed more room.
  int partialRenders = 0, geometryRuns = 0;
};

struct Workspace;

// Owns the threads and the memory that frames reuse. One thread at a time may use a renderer;
// separate renderers share nothing.
class Renderer {
 public:
  explicit Renderer(const RendererOptions& options = {});
  ~Renderer();

  // Calls record(frame), then draws what it recorded. An exception from a shader or from `record` reaches the
  // caller, and the renderer stays usable.
  template <class Record>
  void render(const RenderPass& pass, Record&& record) {
    const Recording recording(*this, pass);
    record(recording.frame);
    execute(recording);
  }
  template <class Record>
  void render(Framebuffer& target, const Clear& clear, Record&& record) {
    render(target.pass(clear), record);
  }

  // Calls record(frame) and draws nothing, so that `record` can trace the frame: see raster/trace.h.
  template <class Record>
  void inspect(const RenderPass& pass, Record&& record) {
    record(Recording(*this, pass).frame);
  }
  template <class Record>
  void inspect(Framebuffer& target, const Clear& clear, Record&& record) {
    inspect(target.pass(clear), record);
  }

  Simd simd() const { return simd_; }
  ThreadPool& threads() { return threads_; }
  const StageTimes& lastTimes() const { return times_; }
  Workspace& workspace() { return *workspace_; }  // For the stages.

  // See ObservedPasses. A scene that keeps a pass's result from frame to frame should then draw it again.
  bool isObserved() const { return bool(passObserver_); }

 private:
  friend class ObservedPasses;

  // Lends out a Frame. Passes may nest, so there is one for each depth.
  struct Recording {
    Recording(Renderer& renderer, const RenderPass& pass);
    ~Recording() { --frame.renderer().depth_; }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    Stopwatch stopwatch;
    Frame& frame;
  };

  void execute(const Recording& recording);

  Simd simd_;
  ThreadPool threads_;
  std::unique_ptr<Workspace> workspace_;
  std::deque<Frame> frames_;
  size_t depth_ = 0;
  StageTimes times_;
  std::function<void(Frame&)> passObserver_;
};

// While one of these exists, Renderer::render shows its function each pass that is about to be drawn. So the
// passes that a scene draws for itself, such as a shadow map's, can be traced. The function's own are not
// shown.
class ObservedPasses {
 public:
  ObservedPasses(Renderer& renderer, std::function<void(Frame&)> observer)
      : renderer_(renderer), outer_(std::exchange(renderer.passObserver_, std::move(observer))) {}
  ~ObservedPasses() { renderer_.passObserver_ = std::move(outer_); }
  ObservedPasses(const ObservedPasses&) = delete;
  ObservedPasses& operator=(const ObservedPasses&) = delete;

  // Shows a pass to the observer that this one has taken over from.
  void passOn(Frame& pass) const {
    if (outer_) outer_(pass);
  }

 private:
  friend class Renderer;

  Renderer& renderer_;
  std::function<void(Frame&)> outer_;
};

}  // namespace rastrum
