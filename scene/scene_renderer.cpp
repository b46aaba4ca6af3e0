#include "scene/scene_renderer.h"

#include "scene/straight_alpha.h"

namespace rastrum {
namespace {

double aspectOf(glm::ivec2 size) { return double(size.x) / size.y; }

}  // namespace

Calibration Shot::calibration() const {
  const Camera* placed = std::get_if<Camera>(&camera);
  if (placed == nullptr) return std::get<Calibration>(camera).resized(size);
  Calibration result = Calibration::of(placed->view(aspectOf(size), {}), size);
  result.nearDistance = placed->nearDistance;
  result.farDistance = placed->farDistance;
  return result;
}

RenderedImages SceneRenderer::Worker::render(const Shot& shot, const ImageRequest& request) {
  std::set<SurfaceAttachment> wanted = request.surfaces;
  if (!request.ids.empty()) wanted.insert(kIdAttachment);
  RenderedImages images{.surfaces = {shot.size, wanted}};
  std::optional<Framebuffer> color;
  if (request.color) color.emplace(shot.size, FramebufferOptions{.samples = request.samples});

  const Camera* placed = std::get_if<Camera>(&shot.camera);
  const View view = placed != nullptr ? fittedView(*placed, aspectOf(shot.size), painter)
                                      : fittedView(shot.calibration(), painter);
  drawImages(renderer, color ? &*color : nullptr, images.surfaces,
             [&](Frame& frame) { painter.draw(frame, view); });

  if (color) images.color = std::move(color->color());
  if (color && painter.settings().background.a < 1)
    straightenAlpha(images.color, painter.settings().colorFormat());
  for (const IdKind kind : request.ids) images.ids[kind] = idImage(images.surfaces.id, painter, kind);
  return images;
}

const ModelPainter& SceneRenderer::prepare(const Scene& scene) {
  main_.painter.setScene(scene, threads());
  return main_.painter;
}

RenderedImages SceneRenderer::render(const Scene& scene, const Shot& shot, const ImageRequest& request) {
  prepare(scene);
  return main_.render(shot, request);
}

std::vector<RenderedImages> SceneRenderer::render(const Scene& scene, std::span<const Shot> shots,
                                                  const ImageRequest& request) {
  prepare(scene);
  std::vector<RenderedImages> images(shots.size());
  if (threads().size() == 1 || std::ssize(shots) < threads().size()) {
    for (size_t i = 0; i < shots.size(); ++i) images[i] = main_.render(shots[i], request);
    return images;
  }
  while (std::ssize(workers_) < threads().size())
    workers_.emplace_back(RendererOptions{1, main_.renderer.simd()});
  threads().forEach(shots.size(), [&](size_t i, int thread) {
    Worker& worker = workers_[thread];
    worker.painter.follow(main_.painter, worker.renderer.threads());
    images[i] = worker.render(shots[i], request);
  });
  return images;
}

Shot SceneRenderer::frame(const Scene& scene, CameraOptions options, glm::ivec2 size) {
  options.up = scene.settings.up;
  return {size, placeCamera(options, prepare(scene), aspectOf(size), threads())};
}

}  // namespace rastrum
