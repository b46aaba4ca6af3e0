#include "scene/model_painter.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <optional>

#include "scene/drawing/draw_list.h"
#include "scene/drawing/glass_layers.h"
#include "scene/drawing/posed_model.h"
#include "scene/drawing/render_queues.h"
#include "scene/shading/punctual_lights.h"
#include "scene/shadows/scene_shadows.h"
#include "scene/surface_images.h"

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
  void recordBlendedData(Frame& frame, PassUniforms pass) const;
  void recordLabels(Frame& frame, const PassUniforms& given, const Frustum& frustum) const;
  void drawBehindGlass(Frame& frame, PassUniforms pass, const Frustum& frustum);
  void draw(Frame& frame, const View& view, Unseen unseen, int supersample);
  void drawSupersampled(Frame& frame, const View& view);

  Scene scene;
  std::shared_ptr<const PreparedSettings> prepared;
  DrawList drawList;
  SceneShadows shadows;

  RenderQueues queues;
  std::vector<const DrawItem*> itemOfDraw;
  std::vector<PunctualLight> punctualLights;

  std::vector<uint8_t> layers;                   // From glassLayers().
  std::array<Texture, kMostGlassLayers> behind;  // What each layer of glass sees.
  int layersBehind = 0;                          // How many of those this frame has drawn.
  Texture behindDepth;
  Texture supersampled;
};

namespace {

DrawState opaqueStateOf(const DrawItem& item, const PassUniforms& pass) {
  const RenderSettings& settings = pass.prepared->settings;
  DrawState state = kNearerWins;
  cullBackFaces(item, state);
  state.lineWidth = pass.pixelWidth;
  state.pointSize = settings.pointSize.value_or(1) * pass.pixelWidth;
  // Faces step back, so that their edges are in front of them.
  if (settings.edges || settings.outlines) state.depth.offset = {.factor = -pass.edgeWidth, .units = -4};
  return state;
}

DrawState stateOf(const DrawItem& item, const PassUniforms& pass) {
  DrawState state = opaqueStateOf(item, pass);
  if (item.surface->material->alphaMode != AlphaMode::Blend) return state;
  state.depth.write = false;
  blendColorOnly(state);
  // The classic shadings keep OpenGL's order.
  if (pass.prepared->settings.shading == Shading::Pbr) state.blendOrder = BlendOrder::ByDepth;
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
  for (int layer = 0; layer <= layersBehind; ++layer) {
    if (layer > 0) pass.behind = {behind[layer - 1], kClampToEdge};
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
    const auto drawItems = [&](std::span<const DrawItem* const> items) {
      itemOfDraw.resize(frame.draws().size());
      itemOfDraw.insert(itemOfDraw.end(), items.begin(), items.end());
      const auto drawItem = [&](Frame& part, size_t index) {
        if (constexpr size_t kAhead = 4; index + kAhead < items.size()) prefetch(*items[index + kAhead]);
        const DrawItem& item = *items[index];
        part.label(item.label);
        drawSurface(part, *passes[layerOf(item)], item, stateOf(item, pass));
      };
      frame.recordEach(items.size(), std::ref(drawItem));
    };

    itemOfDraw.clear();
    const auto isSeen = [&](const DrawItem& item) {
      return !frustum.misses(item) && (!onlyLayer || layerOf(item) == onlyLayer);
    };
    queues.fill(drawList.items, std::ref(isSeen), pass.eye, pass.backward, frame.renderer().threads());
    drawItems(queues.opaque);
    // These are shaded as they come, so first let the opaque ones hide what they can.
    drawItems(queues.masked);

    if (onlyLayer == 0) drawLightBehind<target>(frame, pass);
    if (!onlyLayer && settings.showsSky()) drawSky<target>(frame, pass);
    if (pass.ground != nullptr && onlyLayer.value_or(0) == 0) drawGround<target>(frame, pass);

    drawItems(queues.blended);

    if (!(settings.edges || settings.outlines) || onlyLayer) return;
    frame.label("edges");
    for (const DrawItem& item : drawList.items)
      if (item.surface->isTriangles && !frustum.misses(item)) drawEdges<target>(frame, pass, item);
  });
}

// Blended surfaces leave no depth and no data. So they are drawn again, cut out, and the nearest writes
// those.
void ModelPainter::State::recordBlendedData(Frame& frame, PassUniforms pass) const {
  static constexpr std::array<AttachmentState, 1> kNoColor{{{.colorMask = glm::bvec4(false)}}};
  pass.keepsOnlyHits = true;
  const PassUniforms& kept = frame.keep(std::array{pass})[0];
  for (const DrawItem* item : queues.blended) {
    DrawState state = opaqueStateOf(*item, pass);
    state.attachments = kNoColor;
    frame.label(item->label);
    drawSurface(frame, kept, *item, state);
  }
}

// In the order of record(), so that the same surface wins where two are equally near.
void ModelPainter::State::recordLabels(Frame& frame, const PassUniforms& given,
                                       const Frustum& frustum) const {
  const PassUniforms& pass = frame.keep(std::array{given})[0];
  for (const AlphaMode mode : {AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend})
    for (const DrawItem& item : drawList.items) {
      if (item.surface->material->alphaMode != mode || frustum.misses(item)) continue;
      frame.label(item.label);
      dispatch(frame.simd(),
               [&]<Simd target>() { drawLabels<target>(frame, pass, item, opaqueStateOf(item, pass)); });
    }
}

// Refraction and blur hide fine detail, so a very large picture makes do with a smaller one behind its glass.
void ModelPainter::State::drawBehindGlass(Frame& frame, PassUniforms pass, const Frustum& frustum) {
  constexpr int kLongestSide = 2048;
  const glm::ivec2 size =
      glm::max(frame.size() / (1 + (std::max(frame.size().x, frame.size().y) - 1) / kLongestSide), 1);
  const int count = std::ranges::max(layers);
  if (count > 1 && behindDepth.size() != size) behindDepth = Texture({.format = Format::Depth, .size = size});
  pass.keepsLight = true;

  for (; layersBehind < count; ++layersBehind) {
    Texture& picture = behind[layersBehind];
    if (picture.size() != size)
      picture = Texture({.format = Format::Rgba15, .size = size, .levels = kAllLevels});
    // Each layer starts from the picture and the depth of those below it.
    RenderPass target{.color = {{{picture}}},
                      .depth = {.clear = kFarDepth},
                      .samples = frame.samples(),
                      .label = "behind glass"};
    if (layersBehind > 0) {
      target.color[0] = {.target = behind[layersBehind - 1],
                         .load = Load::Keep,
                         .store = Store::Discard,
                         .resolve = picture};
      target.depth.load = Load::Keep;
    }
    if (count > 1) target.depth.target = behindDepth;
    if (layersBehind == count - 1) target.depth.store = Store::Discard;
    frame.renderer().render(target, [&](Frame& inner) { record(inner, pass, frustum, layersBehind); });
    picture.generateMipmaps(0, &frame.renderer().threads());
  }
}

void ModelPainter::State::draw(Frame& frame, const View& view, Unseen unseen, int supersample) {
  frame.setClearColor(prepared->settings.premultipliedBackground());
  frame.setClearDepth(kFarDepth);

  // Nothing lies outside the planes of a matrix of zeros.
  const Frustum frustum(unseen == Unseen::Kept ? glm::dmat4(0) : view.viewToClip * view.worldToView);
  PassUniforms pass(*prepared, drawList.framedBounds, view);
  const ColorAttachment& color = frame.pass().color[0];
  if (!color.target) return recordLabels(frame, pass, frustum);

  const bool writesData = hasSurfaceImages(frame.pass());
  if (!writesData) pass.refine(frame, view, supersample);
  placePunctualLights(drawList.lights, pass.eye, punctualLights);
  if (color.store == Store::Keep || color.resolve) shadows.cast(frame, drawList, view, pass, punctualLights);
  pass.punctualLights = frame.keep(punctualLights);
  layersBehind = 0;
  layers.clear();
  if (prepared->settings.shading == Shading::Pbr) layers = glassLayers(drawList.items, view);
  if (!layers.empty()) drawBehindGlass(frame, pass, frustum);

  pass.writesData = writesData;
  record(frame, pass, frustum);
  if (pass.writesData) recordBlendedData(frame, pass);
}

void ModelPainter::State::drawSupersampled(Frame& frame, const View& view) {
  const int factor = prepared->settings.supersample;
  if (std::max(frame.size().x, frame.size().y) > kMaxImageSide / factor)
    throw Error("{}x{} pixels cannot be supersampled {} times: a side would be over {}", frame.size().x,
                frame.size().y, factor, kMaxImageSide);
  const Format format = prepared->settings.colorFormat();
  if (supersampled.size() != frame.size() * factor || supersampled.format() != format)
    supersampled = Texture({.format = format, .size = frame.size() * factor});
  frame.renderer().render(
      {.color = {{{supersampled}}}, .samples = frame.samples(), .label = "supersampled picture"},
      [&](Frame& inner) { draw(inner, view, Unseen::Dropped, factor); });
  itemOfDraw.clear();
  frame.setClearDepth(kFarDepth);
  dispatch(frame.simd(), [&]<Simd target>() { drawShrunk<target>(frame, supersampled, factor); });
}

ModelPainter::ModelPainter() : state_(std::make_unique<State>()) {}

ModelPainter::ModelPainter(std::shared_ptr<const Model> model, const RenderSettings& settings,
                           ThreadPool& threads, const Moment& moment)
    : ModelPainter() {
  Scene scene{settings};
  scene.add({.asset = std::make_shared<Asset>(std::move(model)), .moment = moment});
  setScene(scene, threads);
}

ModelPainter::ModelPainter(const ModelPainter& other, ThreadPool& threads) : ModelPainter() {
  follow(other, threads);
}

ModelPainter::ModelPainter(ModelPainter&&) noexcept = default;
ModelPainter& ModelPainter::operator=(ModelPainter&&) noexcept = default;
ModelPainter::~ModelPainter() = default;

const Scene& ModelPainter::scene() const { return state_->scene; }
const RenderSettings& ModelPainter::settings() const { return state_->prepared->settings; }
std::span<const SurfaceSource> ModelPainter::surfaceSources() const { return state_->drawList.sources; }
const Bounds& ModelPainter::bounds() const { return state_->drawList.bounds; }
const Bounds& ModelPainter::framedBounds() const { return state_->drawList.framedBounds; }
glm::dvec3 ModelPainter::towardsKeyLight() const { return rastrum::towardsKeyLight(*state_->prepared); }
const Model& ModelPainter::model() const { return *state_->drawList.models.at(0)->prepared->model; }
const Pose& ModelPainter::pose() const { return state_->drawList.models.at(0)->pose; }

const Pose* ModelPainter::poseOf(int object) const {
  const auto found = state_->drawList.models.find(object);
  return found == state_->drawList.models.end() ? nullptr : &found->second->pose;
}

std::vector<std::string> ModelPainter::warnings() const {
  std::vector<std::string> all;
  for (const auto& [id, model] : state_->drawList.models)
    all.insert(all.end(), model->prepared->warnings.begin(), model->prepared->warnings.end());
  return all;
}

void ModelPainter::setScene(const Scene& scene, ThreadPool& threads) {
  State& state = *state_;
  if (state.prepared && scene == state.scene) return;
  checkScene(scene);
  state.shadows.forgetPose();
  state.itemOfDraw.clear();
  if (!state.prepared || scene.settings != state.scene.settings)
    state.prepared = std::make_shared<PreparedSettings>(scene.settings, threads, state.prepared.get());
  state.scene = {scene.settings};  // As empty as the draw list would be after a throw.
  state.drawList.update(scene, threads);
  state.scene = scene;
}

void ModelPainter::follow(const ModelPainter& other, ThreadPool& threads) {
  if (state_->prepared != other.state_->prepared) {
    *this = {};
    state_->prepared = other.state_->prepared;
    state_->scene.settings = other.scene().settings;
  }
  setScene(other.scene(), threads);
}

void ModelPainter::setMoment(const Moment& moment, ThreadPool& threads) {
  Scene changed = scene();
  changed.objects.at(0).moment = moment;
  setScene(changed, threads);
}

const DrawItem* ModelPainter::itemOf(size_t draw) const {
  return draw < state_->itemOfDraw.size() ? state_->itemOfDraw[draw] : nullptr;
}

std::optional<glm::dmat4> ModelPainter::modelToWorld(size_t draw) const {
  const DrawItem* item = itemOf(draw);
  if (item == nullptr) return std::nullopt;
  glm::dmat4 matrix(glm::dmat3(item->linear));
  matrix[3] = {item->origin, 1};
  return matrix;
}

void ModelPainter::draw(Frame& frame, const View& view, Unseen unseen) {
  if (settings().colorFormat() == Format::Srgb8Alpha8) frame.useSrgb();
  const bool isPicture = frame.pass().color[0].target && !hasSurfaceImages(frame.pass());
  if (settings().supersample > 1 && isPicture && unseen == Unseen::Dropped)
    return state_->drawSupersampled(frame, view);
  state_->draw(frame, view, unseen, 1);
}

}  // namespace rastrum
