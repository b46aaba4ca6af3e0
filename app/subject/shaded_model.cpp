#include "app/subject/shaded_model.h"

#include <algorithm>

#include "app/glsl/live_shader.h"
#include "app/io/console.h"
#include "app/subject/lesson_subject.h"
#include "scene/drawing/draw_list.h"
#include "scene/mesh/tangents.h"
#include "scene/surface_images.h"

namespace rastrum {
namespace {

SubjectOptions withoutLighting(SubjectOptions options) {
  const RenderSettings given = std::exchange(options.settings, {.shading = Shading::Unlit});
  options.settings.sky = given.sky;
  options.settings.background = given.background;
  options.settings.anisotropy = given.anisotropy;
  options.settings.edges = given.edges;
  return options;
}

// A vertex shader may move the surface past planes that were fitted to it. And depth that is not reversed, as
// GLSL shaders expect it, cannot tell apart much beyond 10,000 times the near plane's distance.
View withRoomInDepth(View view, const Camera& camera, double modelSize) {
  double &scale = view.viewToClip[2][2], &shift = view.viewToClip[3][2];
  if (view.isOrthographic()) {
    const double near = (shift + 1) / scale - (camera.nearDistance || camera.isPlaced ? 0 : modelSize),
                 far = (shift - 1) / scale + (camera.farDistance ? 0 : modelSize);
    scale = -2 / (far - near);
    shift = -(far + near) / (far - near);
  } else if (scale < -1) {
    const double far = shift / (scale + 1) + (camera.farDistance ? 0 : modelSize),
                 fitted = shift / (scale - 1),
                 near = camera.nearDistance ? fitted : std::max(fitted / 4, far / 10000);
    scale = -(far + near) / (far - near);
    shift = -2 * far * near / (far - near);
  }
  return view;
}

// From the painter's reversed depth to OpenGL's, where the near plane has 0.
DrawState unreversed(DrawState state) {
  using enum Compare;
  constexpr std::array kOpposites{Never, Greater, Equal, GreaterEqual, Less, NotEqual, LessEqual, Always};
  state.depth.compare = kOpposites[size_t(state.depth.compare)];
  state.depth.offset = {-state.depth.offset.factor, -state.depth.offset.units};
  state.depthRange = {1, 0};
  return state;
}

// Each triangle gets three vertices of its own, with its normal.
Primitive faceted(const Primitive& given, std::span<const glm::vec3> positions) {
  Primitive flat{.uvSets = std::vector<std::vector<glm::vec2>>(given.uvSets.size())};
  for (const uint32_t vertex : triangleIndices(given)) {
    flat.positions.push_back(positions[vertex]);
    if (!given.colors.empty()) flat.colors.push_back(given.colors[vertex]);
    for (size_t set = 0; set < given.uvSets.size(); ++set)
      if (!given.uvSets[set].empty()) flat.uvSets[set].push_back(given.uvSets[set][vertex]);
    if (flat.positions.size() % 3 != 0) continue;
    const auto corners = std::span(flat.positions).last<3>();
    const glm::dvec3 across =
        glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
    flat.normals.resize(flat.positions.size(),
                        glm::length(across) > 0 ? glm::normalize(across) : glm::dvec3(0, 0, 1));
  }
  return flat;
}

// With the normals that its file left out and, unless it is skinned or morphed, the tangents.
std::optional<Primitive> completed(const DrawItem& item, bool moves) {
  const Surface& surface = *item.surface;
  std::optional<Primitive> whole;
  if (!surface.hasNormals) whole = faceted(*surface.primitive, item.positions);
  if (moves) return whole;
  std::optional<Primitive> mapped =
      withTangents(whole ? *whole : *surface.primitive, surface.material->normalTexture);
  return mapped ? mapped : whole;
}

template <class Array>
Attribute attributeOr(const Array& array, const glm::vec4& otherwise) {
  return array.empty() ? Attribute::constant(otherwise) : Attribute(array);
}

}  // namespace

ShadedModel::ShadedModel(const SubjectOptions& options, Renderer& renderer, const Progress& progress)
    : ModelSubject(withoutLighting(options), renderer, progress),
      media_(loadMedia(options, renderer, inputs)),
      hasOwnPicture_(!options.texture.empty()),
      seconds_(options.seconds.value_or(0)) {
  shaders = std::make_shared<LiveShaders>();
  shaders->all.emplace_back(options.shader, renderer);
  shaders->set(options.switches, inputs);
}

bool ShadedModel::isAnimated() const {
  return ModelSubject::isAnimated() || shaders->reads(ProvidedUniform::Clock);
}

void ShadedModel::setTime(double seconds) {
  seconds_ = seconds;
  ModelSubject::setTime(seconds);
}

void ShadedModel::draw(Frame& frame) {
  // Depth, normals and ids are the model's own.
  if (hasSurfaceImages(frame.pass())) return ModelSubject::draw(frame);

  const View& fitted = aim(frame.aspect(), frame.renderer().threads());
  shadedView_ = withRoomInDepth(fitted, camera(), bounds().empty() ? 0 : glm::length(bounds().size()));
  drawThrough(*shadedView_, frame);
  frame.setClearDepth(1);
  for (size_t index = 0; index < frame.draws().size(); ++index) {
    DrawState state = unreversed(frame.draws()[index].state);
    const DrawItem* item = painter().itemOf(index);
    if (item == nullptr) {
      frame.restate(index, state);
      continue;
    }
    state.clipDepth = DrawState().clipDepth;
    state.depthRange = {};
    const DrawValues values{.model = *modelToWorld(index),
                            .view = *shadedView_,
                            .size = frame.size(),
                            .seconds = seconds_,
                            .pointer = shaders->pointer,
                            .material = item->surface->material,
                            .texture = [&](TextureRole role) { return textureOf(*item, role, frame); }};
    frame.replace(index, geometryOf(*item, frame), shaders->all[0].bind(frame, values), state);
  }
}

Geometry ShadedModel::geometryOf(const DrawItem& item, Frame& frame) {
  const Surface& surface = *item.surface;
  const std::span<const VertexData> wanted = shaders->all[0].vertexData();
  const auto lacks = [&](VertexData data, bool has) {
    return surface.isTriangles && !has && std::ranges::count(wanted, data) > 0;
  };
  const Primitive* primitive = surface.primitive;
  Geometry geometry{.topology = item.geometry->topology,
                    .indices = item.geometry->indices,
                    .count = primitive->elementCount()};
  Attribute positions = item.positions, normals = item.geometry->attributes[kNormalSlot],
            tangents = surface.hasTangents ? item.geometry->attributes[kTangentSlot]
                                           : Attribute::constant({1, 0, 0, 1});

  const bool moves = item.positions.data() != primitive->positions.data();
  if (lacks(VertexData::Normal, surface.hasNormals) ||
      (!moves && lacks(VertexData::Tangent, surface.hasTangents))) {
    auto [kept, isNew] = completed_.try_emplace({primitive, moves});
    if (isNew) kept->second = completed(item, moves);
    if (kept->second) {
      const std::optional<Primitive> posed =
          moves ? std::optional(faceted(*primitive, item.positions)) : std::nullopt;
      primitive = &*kept->second;
      geometry = {.topology = primitive->topology, .count = primitive->elementCount()};
      if (!primitive->indices.empty()) geometry.indices = primitive->indices;
      positions = posed ? frame.keep(posed->positions) : std::span(primitive->positions);
      normals = posed ? frame.keep(posed->normals) : std::span(primitive->normals);
      tangents = attributeOr(primitive->tangents, {1, 0, 0, 1});
    }
  }
  const std::array byData{
      positions, normals,
      attributeOr(primitive->uvSet(surface.material->baseColorTexture.uvSet), {0, 0, 0, 1}),
      attributeOr(primitive->colors, glm::vec4(1)), tangents};
  std::ranges::transform(wanted, geometry.attributes.begin(),
                         [&](VertexData data) { return byData[size_t(data)]; });
  return geometry;
}

glsl::SamplerBinding ShadedModel::textureOf(const DrawItem& item, TextureRole role, const Frame& frame) {
  if (role == TextureRole::Sky) return {&media_->sky(frame)};
  if (role == TextureRole::Picture && hasOwnPicture_) return {&media_->picture(frame)};
  if (const Map& map = item.surface->maps->baseColor; role == TextureRole::Picture && map)
    return {map.sampler.texture, map.sampler.sampling};

  const Material& material = *item.surface->material;
  const TextureUse use = std::array{TextureUse(), material.normalTexture, material.metallicRoughnessTexture,
                                    material.emissiveTexture, material.occlusionTexture}[size_t(role)];
  if (!use) return plainTexture(role);
  const SceneObject& object = painter().scene().objects.at(painter().surfaceSources()[item.id].object);
  const ModelImage& file = object.asset->model().images[use.image];
  const auto [image, isNew] = images_.try_emplace(&file);
  try {
    if (isNew) image->second = Texture2D(decodeImage(file));
  } catch (const Error& fault) {
    printWarnings(std::array{fmt::format("{}; drawing without this texture", fault.what())});
  }
  return image->second.empty() ? plainTexture(role) : glsl::SamplerBinding{&image->second, use.sampling};
}

}  // namespace rastrum
