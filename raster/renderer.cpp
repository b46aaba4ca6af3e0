#include "raster/renderer.h"

#include "raster/schedule/partial_render.h"

namespace rastrum {
namespace {

// While one of these exists, the textures that a pass writes know of it. Afterwards they mend their borders.
class DrawnTextures {
 public:
  explicit DrawnTextures(const RenderPass& pass) : pass_(pass) {
    forEach([](const RenderTarget& target) { target.texture->beginDrawing(target.level); });
  }
  ~DrawnTextures() {
    forEach([](const RenderTarget& target) { target.texture->endDrawing(target.level, target.layer); });
  }
  DrawnTextures(const DrawnTextures&) = delete;
  DrawnTextures& operator=(const DrawnTextures&) = delete;

 private:
  template <class Visit>
  void forEach(const Visit& visit) const {
    forEachAttachment(pass_, [&](const auto& attachment) {
      if (attachment.target.texture != nullptr && attachment.store == Store::Keep) visit(attachment.target);
      if (attachment.resolve.texture != nullptr) visit(attachment.resolve);
    });
  }

  const RenderPass& pass_;
};

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : simd_(options.simd ? *options.simd : bestSimd()),
      threads_(options.threads),
      workspace_(std::make_unique<Workspace>(threads_.size())) {
  requireSupport(simd_);
}

Renderer::~Renderer() = default;

Renderer::Recording::Recording(Renderer& renderer, const RenderPass& pass)
    : frame(renderer.depth_ < renderer.frames_.size() ? renderer.frames_[renderer.depth_]
                                                      : renderer.frames_.emplace_back()) {
  frame.begin(renderer, pass);
  ++renderer.depth_;
}

void Renderer::execute(const Recording& recording) {
  const DrawnTextures drawn(recording.frame.pass());
  times_ = runPipeline(recording.frame, recording.frame.draws(), recording.frame.pass());
  times_.record = recording.stopwatch.seconds() - times_.vertices - times_.primitives - times_.tiles;
}

}  // namespace rastrum
