#include "raster/renderer.h"

#include "raster/schedule/partial_render.h"

namespace rastrum {

Renderer::Renderer(const RendererOptions& options)
    : simd_(options.simd ? *options.simd : bestSimd()),
      threads_(options.threads),
      workspace_(std::make_unique<Workspace>(threads_.size())) {
  requireSupport(simd_);
}

Renderer::~Renderer() = default;

Renderer::Recording::Recording(Renderer& renderer, Framebuffer& target, const Clear& clear)
    : frame(renderer.depth_ < renderer.frames_.size() ? renderer.frames_[renderer.depth_]
                                                      : renderer.frames_.emplace_back()) {
  frame.begin(renderer, target, clear);
  ++renderer.depth_;
}

void Renderer::execute(const Recording& recording, Framebuffer& target) {
  times_ = runPipeline(recording.frame, recording.frame.draws(), target);
  times_.record = recording.stopwatch.seconds() - times_.vertices - times_.primitives - times_.tiles;
}

}  // namespace rastrum
