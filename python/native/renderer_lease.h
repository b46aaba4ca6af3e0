#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <shared_mutex>

#include "scene/scene_renderer.h"

namespace rastrum::python {

// Lets go of the GIL while it exists.
class WithoutGil {
 public:
  WithoutGil() = default;
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

// Lends this thread a renderer that earlier calls have warmed up, and lets go of the GIL meanwhile.
class RendererLease {
 public:
  RendererLease();
  ~RendererLease();
  RendererLease(const RendererLease&) = delete;
  RendererLease& operator=(const RendererLease&) = delete;

  SceneRenderer* operator->() { return renderer_.get(); }

  // For later leases; 0 is one for each core.
  static void setThreads(int threads);

  // Call it once, before any lease.
  static void surviveForks();

 private:
  // In this order, since whoever waits for all leases to end holds the GIL.
  WithoutGil withoutGil_;
  std::shared_lock<std::shared_mutex> inUse_;
  std::unique_ptr<SceneRenderer> renderer_;
};

}  // namespace rastrum::python
