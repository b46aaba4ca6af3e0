// From a scene and cameras to images in memory.
#pragma once

#include <deque>
#include <variant>

#include "scene/framing.h"
#include "scene/model_painter.h"
#include "scene/surface_images.h"

namespace rastrum {

// A camera, and the size of its picture.
struct Shot {
  glm::ivec2 size{1};
  std::variant<Camera, Calibration> camera;

  // The same in the terms of computer vision.
  Calibration calibration() const;
};

struct ImageRequest {
  bool color = true;
  int samples = 4;  // Of colour: 1 or 4.
  std::set<SurfaceAttachment> surfaces;
  std::set<IdKind> ids;
};

struct RenderedImages {
  Image color;  // With straight alpha.
  SurfaceImages surfaces;
  std::map<IdKind, Grid<int32_t>> ids;
};

// Keep one from frame to frame: it prepares only what differs from the last scene. One thread at a time may
// use it.
class SceneRenderer {
 public:
  explicit SceneRenderer(const RendererOptions& options = {}) : main_(options) {}

  RenderedImages render(const Scene& scene, const Shot& shot, const ImageRequest& request = {});
  // With enough shots, each thread draws whole ones.
  std::vector<RenderedImages> render(const Scene& scene, std::span<const Shot> shots,
                                     const ImageRequest& request = {});

  // Places a camera as `rastrum render` does, upright by the scene's settings.
  Shot frame(const Scene& scene, CameraOptions options, glm::ivec2 size);

  // For the scene's bounds, and the warnings about its models.
  const ModelPainter& prepare(const Scene& scene);

  ThreadPool& threads() { return main_.renderer.threads(); }

 private:
  struct Worker {
    explicit Worker(const RendererOptions& options) : renderer(options) {}
    RenderedImages render(const Shot& shot, const ImageRequest& request);

    Renderer renderer;
    ModelPainter painter;
  };

  Worker main_;
  std::deque<Worker> workers_;  // Each has one thread.
};

}  // namespace rastrum
