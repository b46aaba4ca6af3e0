#include "scene/model_painter.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <optional>

#include "scene/drawing/draw_list.h"
#include "scene/drawing/glass_layers.h"
#include "scene/drawing/shadow_map.h"
#include "scene/shading/punctual_lights.h"

namespace rastrum {

// What a painter keeps from frame to frame.
struct ModelPainter::State {
  using LayerUniforms = std::array<const PassUniforms*, kMostGlassLayers + 1>;  // For each layer.

  int layerOf(const DrawItem& item) const {
    return layers.empty() ? 0 : layers[&item - drawList.items.data()];
  }
  LayerUniforms keepUniforms(Frame& frame, PassUniforms pass) const;
  void record(Frame& frame, const PassUniforms& given, const Frustum& frustum,
              std::optional<int> onlyLayer = {});
  void restoreLayersBelow(Frame& frame, const PassUniforms& pass, const Frustum& frustum, int layer) const;
  void recordBlendedData(Frame& frame, PassUniforms pass) const;
  void drawBehindGlass(Frame& frame, PassUniforms pass, const Frustum& frustum);

  std::shared_ptr<const PreparedModel> prepared;
  float autoExposure = 1;
  DrawList drawList;
  std::optional<ShadowMap> shadowMap;

  std::vector<std::pair<double, const DrawItem*>> sorted;  // Blended items, from back to front.
  std::vector<const DrawItem*> masked, itemOfDraw;
  std::vector<PunctualLight> punctualLights;
  std::optional<Framebuffer> behindTarget;
  std::vector<uint8_t> layers;    // From glassLayers().
  std::vector<Texture2D> behind;  // What each layer of glass sees.
};

namespace {

DrawState stateOf(const DrawItem& item, const RenderSettings& settings) {
  const Material& material = *item.surface->material;
  DrawState state = kNearerWins;
  state.cull = material.doubleSided ? Cull::None : Cull::Back;
  state.frontFace = item.mirrored ? Winding::Clockwise : Winding::CounterClockwise;
  if (material.alphaMode == AlphaMode::Blend) {
    state.depth.write = false;
    state.blend = kAlphaBlend;
  }
  // Faces step back, so that their edges are in front of them.
  if (settings.edges) state.depth.offset = {.factor = -1, .units = -4};
  return state;
}

void drawSurface(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state) {
  dispatch(frame.simd(), [&]<Simd target>() {
    (pass.prepared->settings.shading == Shading::Pbr ? drawPbr<target> : drawClassic<target>)(frame, pass,
                                                                                              item, state);
  });
}

}  // namespace

ModelPainter::State::LayerUniforms ModelPainter::State::keepUniforms(Frame& frame, PassUniforms pass) const {
  LayerUniforms passes{};
  for (size_t layer = 0; layer <= behind.size(); ++layer) {
    if (layer > 0)
      pass.behind = {behind[layer - 1], {.wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge}};
    passes[layer] = frame.keep(std::array{pass}).data();
  }
  return passes;
}

void ModelPainter::State::record(Frame& frame, const PassUniforms& given, const Frustum& frustum,
                                 std::optional<int> onlyLayer) {
  const RenderSettings& settings = prepared->settings;
  const LayerUniforms passes = keepUniforms(frame, given);
  const PassUniforms& pass = *passes[0];
  dispatch(frame.simd(), [&]<Simd target>() {
    const auto drawItem = [&](const DrawItem& item) {
      frame.label(item.label);
      itemOfDraw.resize(frame.draws().size());
      itemOfDraw.push_back(&item);
      drawSurface(frame, *passes[layerOf(item)], item, stateOf(item, settings));
    };

    masked.clear();
    sorted.clear();
    itemOfDraw.clear();
    for (const DrawItem& item : drawList.items) {
      if (frustum.misses(item) || (onlyLayer && layerOf(item) != onlyLayer)) continue;
      if (item.surface->material->alphaMode == AlphaMode::Blend) {
        sorted.emplace_back(glm::dot(item.centre - pass.eye, glm::dvec3(pass.backward)), &item);
      } else if (item.surface->material->alphaMode == AlphaMode::Mask) {
        masked.push_back(&item);
      } else {
        drawItem(item);
      }
    }
    // These are shaded as they come, so first let the opaque ones hide what they can.
    for (const DrawItem* item : masked) drawItem(*item);

    if (onlyLayer == 0) drawLightBehind<target>(frame, pass);
    if (!onlyLayer && settings.showsSky()) drawSky<target>(frame, pass);
    if (pass.shadows != nullptr && onlyLayer.value_or(0) == 0) drawGround<target>(frame, pass);

    std::ranges::sort(sorted);
    for (const auto& [depth, item] : sorted) drawItem(*item);

    if (!settings.edges || onlyLayer) return;
    frame.label("edges");
    for (const DrawItem& item : drawList.items)
      if (item.surface->isTriangles && !frustum.misses(item)) drawEdges<target>(frame, pass, item);
  });
}

// The picture of the layers below this one stays, but their depth must be drawn again.
void ModelPainter::State::restoreLayersBelow(Frame& frame, const PassUniforms& pass, const Frustum& frustum,
                                             int layer) const {
  const LayerUniforms passes = keepUniforms(frame, pass);
  frame.clear().color.reset();
  for (const DrawItem& item : drawList.items) {
    DrawState state = stateOf(item, prepared->settings);
    if (layerOf(item) >= layer || !state.depth.write || frustum.misses(item)) continue;
    state.colorMask = glm::bvec4(false);
    drawSurface(frame, *passes[layerOf(item)], item, state);
  }
}

// Blended surfaces leave no depth, so the last one drawn has set the data planes. Here the nearest does.
void ModelPainter::State::recordBlendedData(Frame& frame, PassUniforms pass) const {
  // A colour mask would mask the data too.
  constexpr BlendFunction kKeepStored{BlendFactor::Zero, BlendFactor::One};
  pass.keepsOnlyHits = true;
  const PassUniforms& kept = frame.keep(std::array{pass})[0];
  for (const auto& [depth, item] : sorted) {
    DrawState state = stateOf(*item, prepared->settings);
    state.depth.write = true;
    state.blend = {.color = kKeepStored, .alpha = kKeepStored};
    frame.label(item->label);
    drawSurface(frame, kept, *item, state);
  }
}

// Refraction and blur hide fine detail, so a very large picture makes do with a smaller one behind its glass.
void ModelPainter::State::drawBehindGlass(Frame& frame, PassUniforms pass, const Frustum& frustum) {
  constexpr int kLongestSide = 2048;
  const glm::ivec2 size =
      glm::max(frame.size() / (1 + (std::max(frame.size().x, frame.size().y) - 1) / kLongestSide), 1);
  if (!behindTarget || behindTarget->size() != size ||
      behindTarget->options().samples != frame.options().samples)
    behindTarget.emplace(size, FramebufferOptions{.samples = frame.options().samples});
  pass.keepsLight = true;
  behind.reserve(kMostGlassLayers);  // Samplers point into it.
  for (int layer = 0, top = std::ranges::max(layers); layer < top; ++layer) {
    frame.renderer().render(*behindTarget, kFarClear, [&](Frame& inner) {
      if (layer > 0) restoreLayersBelow(inner, pass, frustum, layer);
      record(inner, pass, frustum, layer);
    });
    behind.emplace_back(behindTarget->color(), TextureOptions{.srgb = true, .flipY = true, .compact = true});
  }
}

ModelPainter::ModelPainter(std::shared_ptr<const Model> model, const RenderSettings& settings,
                           ThreadPool& threads, const Moment& moment)
    : state_(std::make_unique<State>()) {
  state_->prepared = std::make_shared<PreparedModel>(std::move(model), settings, threads);
  setMoment(moment, threads);
  state_->autoExposure = autoExposure(*state_->prepared, moment, threads);
}

ModelPainter::ModelPainter(const ModelPainter& other, ThreadPool& threads)
    : state_(std::make_unique<State>()) {
  state_->prepared = other.state_->prepared;
  state_->autoExposure = other.state_->autoExposure;
  setMoment(other.state_->drawList.moment, threads);
}

ModelPainter::ModelPainter(ModelPainter&&) noexcept = default;
ModelPainter& ModelPainter::operator=(ModelPainter&&) noexcept = default;
ModelPainter::~ModelPainter() = default;

const Model& ModelPainter::model() const { return *state_->prepared->model; }
const RenderSettings& ModelPainter::settings() const { return state_->prepared->settings; }
const Pose& ModelPainter::pose() const { return state_->drawList.pose; }
const Bounds& ModelPainter::bounds() const { return state_->drawList.bounds; }
const Bounds& ModelPainter::framedBounds() const { return state_->drawList.framedBounds; }
glm::dvec3 ModelPainter::towardsKeyLight() const { return rastrum::towardsKeyLight(*state_->prepared); }
std::span<const std::string> ModelPainter::warnings() const { return state_->prepared->warnings; }

void ModelPainter::setMoment(const Moment& moment, ThreadPool& threads) {
  state_->drawList.setMoment(*state_->prepared, moment, threads);
  state_->shadowMap.reset();
  state_->itemOfDraw.clear();
}

std::optional<glm::dmat4> ModelPainter::modelToWorld(size_t draw) const {
  const DrawItem* item = draw < state_->itemOfDraw.size() ? state_->itemOfDraw[draw] : nullptr;
  if (item == nullptr) return std::nullopt;
  glm::dmat4 matrix(glm::dmat3(item->linear));
  matrix[3] = {item->origin, 1};
  return matrix;
}

void ModelPainter::draw(Frame& frame, const View& view, Unseen unseen) {
  State& state = *state_;
  const glm::vec4 background = settings().background;
  frame.clear().color = glm::vec4(glm::vec3(background) * background.a, background.a);
  frame.clear().depth = kFarClear.depth;

  // Nothing lies outside the planes of a matrix of zeros.
  const Frustum frustum(unseen == Unseen::Kept ? glm::dmat4(0) : view.viewToClip * view.worldToView);
  PassUniforms pass(*state.prepared, state.drawList.framedBounds, view);
  placePunctualLights(state.drawList.pose, pass.eye, state.autoExposure, state.punctualLights);
  pass.punctualLights = frame.keep(state.punctualLights);
  if (settings().shadows && !state.drawList.items.empty()) {
    if (!state.shadowMap) state.shadowMap.emplace(*state.prepared, state.drawList, frame.renderer());
    pass.shadows = state.shadowMap->seenFrom(view, frame);
  }
  state.behind.clear();
  if (settings().shading == Shading::Pbr) state.layers = glassLayers(state.drawList.items, view);
  if (!state.layers.empty()) state.drawBehindGlass(frame, pass, frustum);

  pass.writesData = frame.options().dataPlanes >= kSurfacePlanes;
  state.record(frame, pass, frustum);
  if (pass.writesData) state.recordBlendedData(frame, pass);
}

void straightenAlpha(Image& image) {
  for (Rgba8& pixel : image.pixels()) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (int i = 0; i < 3; ++i) pixel[i] = uint8_t(std::min((pixel[i] * 255 + pixel.a / 2) / pixel.a, 255));
  }
}

}  // namespace rastrum
