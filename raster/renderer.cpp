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

StageTimes drawPass(const Frame& frame, std::span<const Draw> draws, const RenderPass& pass) {
  const DrawnTextures drawn(pass);
  return runPipeline(frame, draws, pass);
}

RenderPass passOfLayer(RenderPass pass, int layer) {
  forEachAttachment(pass, [layer](auto& attachment) {
    for (RenderTarget* const image : {&attachment.target, &attachment.resolve}) {
      if (!*image) continue;
      const Format format = image->view.format;
      *image = {*image->texture, image->level, image->layer + layer};
      image->view.format = format;
    }
  });
  return pass;
}

bool reachesLayer(const Draw& draw, int layer) {
  return draw.state.layer == layer || draw.state.layer == kEveryLayer;
}

StageTimes drawLayers(const Frame& frame) {
  StageTimes sum;
  std::vector<Draw> draws;
  for (int layer = 0; layer < frame.pass().layers; ++layer) {
    draws.clear();
    for (const Draw& draw : frame.draws())
      if (reachesLayer(draw, layer)) draws.push_back(draw);
    const StageTimes times = drawPass(frame, draws, passOfLayer(frame.pass(), layer));
    for (const auto stage : {&StageTimes::vertices, &StageTimes::primitives, &StageTimes::tiles})
      sum.*stage += times.*stage;
    sum.partialRenders += times.partialRenders;
    sum.geometryRuns += times.geometryRuns;
  }
  return sum;
}

}  // namespace

void Frame::keepOnlyLayer(int layer) {
  if (layer < 0 || layer >= pass_.layers)
    throw Error("there is no layer {}: the pass has {}", layer, pass_.layers);
  if (pass_.layers == 1) return;
  const auto isElsewhere = [layer](const Draw& draw) { return !reachesLayer(draw, layer); };
  drawCount_ -= std::ranges::remove_if(std::span(draws_).first(drawCount_), isElsewhere).size();
  pass_ = passOfLayer(pass_, layer);
  pass_.layers = 1;
}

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
  if (isObserved()) {
    const ObservedPasses paused(*this, nullptr);
    paused.outer_(recording.frame);
  }
  const Frame& frame = recording.frame;
  times_ = frame.pass().layers == 1 ? drawPass(frame, frame.draws(), frame.pass()) : drawLayers(frame);
  times_.record = recording.stopwatch.seconds() - times_.vertices - times_.primitives - times_.tiles;
}

}  // namespace rastrum
