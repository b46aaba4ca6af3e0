#include "scene/model_painter.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <optional>

#include "scene/shading/pass.h"
#include "scene/shadow_map.h"
#include "scene/staging.h"

namespace rastrum {

// What a painter keeps from frame to frame.
struct ModelPainter::State {
  void record(Frame& frame, const Pass& given, const Frustum& frustum);
  void placeLamps(const glm::dvec3& eye);
  Sampler2D drawBehindGlass(Frame& frame, Pass pass, const Frustum& frustum);

  std::shared_ptr<const PreparedModel> prepared;
  Staging staging;
  std::optional<ShadowMap> shadowMap;

  std::vector<std::pair<double, const Item*>> sorted;  // Blended items, from back to front.
  std::vector<const Item*> masked, itemOfDraw;
  std::vector<Lamp> lamps;
  std::optional<Framebuffer> behindTarget;
  Texture2D behind;
};

namespace {

bool isGlass(const Item& item, const Look& look) {
  return look.shading == Shading::Pbr && item.surface->material->transmission.factor > 0;
}

DrawState stateOf(const Item& item, const Look& look) {
  const Material& material = *item.surface->material;
  DrawState state{.cull = material.doubleSided ? Cull::None : Cull::Back,
                  .frontFace = item.mirrored ? Winding::Clockwise : Winding::CounterClockwise};
  if (material.alphaMode == AlphaMode::Blend) {
    state.depth.write = false;
    state.blend = kAlphaBlend;
  }
  // Faces step back, so that their edges are in front of them.
  if (look.edges) state.depth.offset = {.factor = 1, .units = 4};
  return state;
}

}  // namespace

void ModelPainter::State::record(Frame& frame, const Pass& given, const Frustum& frustum) {
  const Look& look = prepared->look;
  const Pass& pass = frame.keep(std::span(&given, 1))[0];
  dispatch(frame.simd(), [&]<Simd target>() {
    const auto drawItem = [&](const Item& item) {
      frame.label(item.label);
      itemOfDraw.resize(frame.draws().size());
      itemOfDraw.push_back(&item);
      (look.shading == Shading::Pbr ? drawPbr<target> : drawClassic<target>)(frame, pass, item,
                                                                             stateOf(item, look));
    };

    masked.clear();
    sorted.clear();
    itemOfDraw.clear();
    for (const Item& item : staging.items) {
      if (frustum.misses(item) || (pass.keepsLight && isGlass(item, look))) continue;
      if (item.surface->material->alphaMode == AlphaMode::Blend) {
        sorted.emplace_back(glm::dot(item.centre - pass.eye, glm::dvec3(pass.backward)), &item);
      } else if (item.surface->material->alphaMode == AlphaMode::Mask) {
        masked.push_back(&item);
      } else {
        drawItem(item);
      }
    }
    // These are shaded as they come, so first let the opaque ones hide what they can.
    for (const Item* item : masked) drawItem(*item);

    if (pass.keepsLight) {
      drawLightBehind<target>(frame, pass);
    } else if (!prepared->displaySky.chain().empty() && look.background.a >= 1) {
      drawSky<target>(frame, pass);
    }
    if (pass.shadows != nullptr) drawGround<target>(frame, pass);

    std::ranges::sort(sorted);
    for (const auto& [depth, item] : sorted) drawItem(*item);

    if (!look.edges || pass.keepsLight) return;
    frame.label("edges");
    for (const Item& item : staging.items)
      if (item.surface->isTriangles && !frustum.misses(item)) drawEdges<target>(frame, pass, item);
  });
}

void ModelPainter::State::placeLamps(const glm::dvec3& eye) {
  lamps.clear();
  for (const PlacedLight& placed : staging.pose.lights()) {
    const Light& light = prepared->model->lights[placed.light];
    const double inner = std::cos(double{light.innerConeRadians}),
                 outer = std::cos(double{light.outerConeRadians});
    const double coneScale = 1 / std::max(inner - outer, 0.001);
    lamps.push_back({light.kind, placed.position - eye, placed.direction, light.color * light.intensity,
                     1 / (light.range * light.range), float(coneScale), float(-outer * coneScale)});
  }
}

// Refraction and blur hide fine detail, so a very large picture makes do with a smaller one behind its glass.
Sampler2D ModelPainter::State::drawBehindGlass(Frame& frame, Pass pass, const Frustum& frustum) {
  constexpr int kLongestSide = 2048;
  const glm::ivec2 size =
      glm::max(frame.size() / (1 + (std::max(frame.size().x, frame.size().y) - 1) / kLongestSide), 1);
  if (!behindTarget || behindTarget->size() != size ||
      behindTarget->options().samples != frame.options().samples)
    behindTarget.emplace(size, FramebufferOptions{.samples = frame.options().samples});
  pass.keepsLight = true;
  frame.renderer().render(*behindTarget, {}, [&](Frame& inner) { record(inner, pass, frustum); });
  behind = Texture2D(behindTarget->color(), {.srgb = true, .flipY = true});
  return {behind, {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge}};
}

ModelPainter::ModelPainter(std::shared_ptr<const Model> model, const Look& look, ThreadPool& threads,
                           const Moment& moment)
    : state_(std::make_unique<State>()) {
  state_->prepared = std::make_shared<PreparedModel>(std::move(model), look, threads);
  setMoment(moment, threads);
}

ModelPainter::ModelPainter(const ModelPainter& other, ThreadPool& threads)
    : state_(std::make_unique<State>()) {
  state_->prepared = other.state_->prepared;
  setMoment(other.state_->staging.moment, threads);
}

ModelPainter::ModelPainter(ModelPainter&&) noexcept = default;
ModelPainter& ModelPainter::operator=(ModelPainter&&) noexcept = default;
ModelPainter::~ModelPainter() = default;

const Model& ModelPainter::model() const { return *state_->prepared->model; }
const Look& ModelPainter::look() const { return state_->prepared->look; }
const Pose& ModelPainter::pose() const { return state_->staging.pose; }
const Bounds& ModelPainter::bounds() const { return state_->staging.bounds; }
std::span<const std::string> ModelPainter::warnings() const { return state_->prepared->warnings; }

void ModelPainter::setMoment(const Moment& moment, ThreadPool& threads) {
  state_->staging.setMoment(*state_->prepared, moment, threads);
  state_->shadowMap.reset();
  state_->itemOfDraw.clear();
}

std::optional<glm::dmat4> ModelPainter::modelToWorld(size_t draw) const {
  const Item* item = draw < state_->itemOfDraw.size() ? state_->itemOfDraw[draw] : nullptr;
  if (item == nullptr) return std::nullopt;
  glm::dmat4 matrix(glm::dmat3(item->linear));
  matrix[3] = {item->origin, 1};
  return matrix;
}

void ModelPainter::draw(Frame& frame, const View& view, Unseen unseen) {
  State& state = *state_;
  const glm::vec4 background = look().background;
  frame.clear().color = glm::vec4(glm::vec3(background) * background.a, background.a);

  // Nothing lies outside the planes of a matrix of zeros.
  const Frustum frustum(unseen == Unseen::Kept ? glm::dmat4(0) : view.viewToClip * view.worldToView);
  Pass pass(*state.prepared, state.staging.bounds, view);
  state.placeLamps(pass.eye);
  pass.lamps = frame.keep(state.lamps);
  if (look().shadows && !state.staging.items.empty()) {
    if (!state.shadowMap) state.shadowMap.emplace(*state.prepared, state.staging, frame.renderer());
    pass.shadows = frame.keep(std::array{state.shadowMap->seenFrom(pass.eye)}).data();
  }
  const auto showsGlass = [&](const Item& item) { return isGlass(item, look()) && !frustum.misses(item); };
  if (look().shading == Shading::Pbr && std::ranges::any_of(state.staging.items, showsGlass))
    pass.behind = state.drawBehindGlass(frame, pass, frustum);

  pass.writesData = frame.options().dataPlanes >= kSurfacePlanes;
  state.record(frame, pass, frustum);
}

void straightenAlpha(Image& image) {
  for (Rgba8& pixel : image.pixels()) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (int i = 0; i < 3; ++i) pixel[i] = uint8_t(std::min((pixel[i] * 255 + pixel.a / 2) / pixel.a, 255));
  }
}

}  // namespace rastrum
