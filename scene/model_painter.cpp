#include "scene/model_painter.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "scene/shading/pass.h"
#include "scene/staging.h"

namespace rastrum {
namespace {

// The least turn that takes `up` to +Y.
glm::dmat3 skyRotation(const glm::dvec3& up) {
  const glm::dvec3 y = glm::normalize(up),
                   hint = std::abs(y.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, -y.x, 0);
  const glm::dvec3 z = glm::normalize(glm::cross(hint, y));
  return glm::transpose(glm::dmat3(glm::cross(y, z), y, z));
}

Pass makePass(const PreparedModel& prepared, const Staging& staging, const View& view, const Frame& frame) {
  // Parallel rays would all see one point of the sky, so behind an orthographic view it gets a lens of its
  // own.
  const glm::dmat4& projection = view.viewToClip;
  const double zoom = view.isOrthographic() ? 2 / projection[1][1] : 1;
  const glm::dmat3 clipToView({1 / (projection[0][0] * zoom), 0, 0}, {0, 1 / (projection[1][1] * zoom), 0},
                              {projection[2][0] / projection[0][0], projection[2][1] / projection[1][1], -1});
  const glm::dmat3 worldToSky = skyRotation(prepared.look.up);
  return {.prepared = &prepared,
          .eye = view.eye(),
          .toClip = view.eyeRelativeToClip(),
          .backward = view.backward(),
          .orthographic = view.isOrthographic(),
          .worldToSky = worldToSky,
          .clipToSky = glm::dmat4(worldToSky * glm::transpose(glm::dmat3(view.worldToView)) * clipToView),
          .derivativeScale = float(1000 / glm::length(staging.bounds.size())),
          .writesData = frame.options().dataPlanes >= kSurfacePlanes};
}

DrawState stateOf(const Item& item) {
  const Material& material = *item.surface->material;
  DrawState state{.cull = material.doubleSided ? Cull::None : Cull::Back,
                  .frontFace = item.mirrored ? Winding::Clockwise : Winding::CounterClockwise};
  if (material.alphaMode == AlphaMode::Blend) {
    state.depth.write = false;
    state.blend = kAlphaBlend;
  }
  return state;
}

}  // namespace

ModelPainter::ModelPainter(std::shared_ptr<const Model> model, const Look& look, ThreadPool& threads,
                           const Moment& moment)
    : prepared_(std::make_shared<PreparedModel>(std::move(model), look, threads)),
      staging_(std::make_unique<Staging>()) {
  setMoment(moment, threads);
}

ModelPainter::ModelPainter(const ModelPainter& other, ThreadPool& threads)
    : prepared_(other.prepared_), staging_(std::make_unique<Staging>()) {
  setMoment(other.staging_->moment, threads);
}

ModelPainter::ModelPainter(ModelPainter&&) noexcept = default;
ModelPainter& ModelPainter::operator=(ModelPainter&&) noexcept = default;
ModelPainter::~ModelPainter() = default;

const Model& ModelPainter::model() const { return *prepared_->model; }
const Look& ModelPainter::look() const { return prepared_->look; }
const Pose& ModelPainter::pose() const { return staging_->pose; }
std::span<const std::string> ModelPainter::warnings() const { return prepared_->warnings; }

void ModelPainter::setMoment(const Moment& moment, ThreadPool& threads) {
  staging_->setMoment(*prepared_, moment, threads);
}

void ModelPainter::draw(Frame& frame, const View& view) {
  const glm::vec4 background = look().background;
  frame.clear().color = glm::vec4(glm::vec3(background) * background.a, background.a);
  const Pass& pass = frame.keep(std::array{makePass(*prepared_, *staging_, view, frame)})[0];
  const Frustum frustum(view.viewToClip * view.worldToView);

  dispatch(frame.simd(), [&]<Simd target>() {
    const auto drawItem = [&](const Item& item) {
      frame.label(item.label);
      drawClassic<target>(frame, pass, item, stateOf(item));
    };
    auto& blended = staging_->sorted;
    blended.clear();
    for (const Item& item : staging_->items) {
      if (frustum.misses(item)) continue;
      if (item.surface->material->alphaMode == AlphaMode::Blend) {
        blended.emplace_back(glm::dot(item.centre - pass.eye, view.backward()), &item);
      } else {
        drawItem(item);
      }
    }
    if (look().sky) drawClassicSky<target>(frame, pass);
    std::ranges::sort(blended);
    for (const auto& [depth, item] : blended) drawItem(*item);
  });
}

void straightenAlpha(Image& image) {
  for (Rgba8& pixel : image.pixels()) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (int i = 0; i < 3; ++i) pixel[i] = uint8_t(std::min((pixel[i] * 255 + pixel.a / 2) / pixel.a, 255));
  }
}

}  // namespace rastrum
