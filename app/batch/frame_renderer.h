// Draws one frame at a time, and turns it into every file that is due. Each worker of a batch has one.
#pragma once

#include "app/batch/model_task.h"
#include "app/batch/report.h"
#include "scene/surface_images.h"

namespace rastrum {

class FrameRenderer {
 public:
  FrameRenderer(const RendererOptions& options, Report& report) : renderer(options), report_(report) {}

  // `subject` is the task's own, or a copy of it.
  void renderFrame(ModelTask& task, Subject& subject, int frame);

  Renderer renderer;

 private:
  Framebuffer& colorTarget(const Subject& subject, glm::ivec2 size, int samples);
  void explainIfEmpty(ModelTask& task, Subject& subject, int frame, Framebuffer* drawn);
  Bytes encodeSurfaces(ModelTask& task, const OutputFile& file);
  void warnOnce(const ModelTask& task, std::atomic<bool>& hasWarned, const std::string& warning);
  void compare(const Image& picture, const std::filesystem::path& reference, double threshold,
               const OutputFile& difference);

  Report& report_;
  std::optional<Framebuffer> colorTarget_;
  SurfaceImages surfaces_;
};

}  // namespace rastrum
