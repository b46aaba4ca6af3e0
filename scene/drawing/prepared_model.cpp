#include "scene/drawing/prepared_model.h"

#include <algorithm>

#include "raster/error.h"
#include "scene/mesh/edges.h"
#include "scene/mesh/point_spacing.h"
#include "scene/mesh/tangents.h"
#include "scene/shading/environment.h"

namespace rastrum {
namespace {

Surface makeSurface(const PreparedModel& prepared, const Primitive& given) {
  const int material = given.materialIn(prepared.settings.variant);
  Surface surface{&given, &prepared.model->materials[material], &prepared.maps[material]};
  if (surface.maps->normal) {
    if (auto completed = withTangents(given, surface.material->normalTexture))
      surface.primitive = (surface.completed = std::make_shared<Primitive>(*std::move(completed))).get();
  }
  const Primitive& primitive = *surface.primitive;
  surface.isTriangles = cornerCount(primitive.topology) == 3;
  surface.hasNormals = !primitive.normals.empty();
  surface.hasTangents = surface.hasNormals && !primitive.tangents.empty();
  surface.hasColors = !primitive.colors.empty();
  if (primitive.topology == Topology::Points && prepared.settings.shading == Shading::Pbr)
    surface.pointDiameter = pointDiameter(primitive);
  surface.geometry.outlastsFrame = true;
  surface.geometry.topology = primitive.topology;
  if (!primitive.indices.empty()) surface.geometry.indices = primitive.indices;

  auto& attributes = surface.geometry.attributes;
  std::fill_n(attributes.begin(), kTangentSlot + 1, Attribute::constant(glm::vec4(0)));
  attributes[kPositionSlot] = primitive.positions;
  if (surface.hasNormals) attributes[kNormalSlot] = primitive.normals;
  if (surface.hasColors) attributes[kColorSlot] = primitive.colors;
  if (surface.hasTangents) attributes[kTangentSlot] = primitive.tangents;
  attachUvSets(primitive.uvSets, *surface.maps, surface.geometry);
  return surface;
}

}  // namespace

void attachUvSets(std::span<const std::vector<glm::vec2>> sets, const MaterialMaps& maps,
                  Geometry& geometry) {
  for (int slot = 0; slot < kMostUvSets; ++slot)
    if (const size_t set = maps.uvSets[slot]; set < sets.size() && !sets[set].empty())
      geometry.attributes[kUvSlot + slot] = sets[set];
}

PreparedSettings::PreparedSettings(const RenderSettings& given, ThreadPool& threads,
                                   const PreparedSettings* previous)
    : settings(given) {
  if (settings.shading == Shading::Mirror && !settings.sky)
    throw Error("mirror shading needs a sky to reflect");
  if (previous != nullptr && previous->settings.sky == settings.sky) {
    if (previous->settings.exposure == settings.exposure) displaySky = previous->displaySky;
    if (!settings.environment) settings.environment = previous->settings.environment;
  }
  if (!displaySky && (settings.showsSky() || settings.shading == Shading::Mirror))
    displaySky =
        std::make_shared<CubeTexture>(displayTexture(*settings.sky, threads, settings.exposure.value_or(1)));
  if (settings.shading != Shading::Pbr) return;
  if (!settings.environment) settings.environment = environmentOf(settings.sky.get(), threads);
  environment = settings.environment;
}

std::shared_ptr<const Environment> environmentOf(const Sky* sky, ThreadPool& threads) {
  return std::make_shared<Environment>(
      dispatch(bestSimd(), [&]<Simd target>() { return makeEnvironment<target>(sky, threads); }));
}

bool PreparedModel::suits(const RenderSettings& other) const {
  return settings.shading == other.shading && settings.anisotropy == other.anisotropy &&
         settings.edges == other.edges && settings.outlines == other.outlines &&
         settings.variant == other.variant;
}

PreparedModel::PreparedModel(std::shared_ptr<const Model> source, const RenderSettings& settings,
                             ThreadPool& threads)
    : model(std::move(source)),
      settings(settings),
      textures(model->images.size()),
      maps(model->materials.size()),
      surfaces(model->meshes.size()),
      edges(model->meshes.size()) {
  this->settings.sky = nullptr;
  this->settings.environment = nullptr;

  // Without meshes, it is there to lend its material.
  std::vector<bool> used(maps.size(), model->meshes.empty());
  for (const Mesh& mesh : model->meshes)
    for (const Primitive& primitive : mesh.primitives) used[primitive.materialIn(settings.variant)] = true;
  prepareTextures(*this, used, threads);

  threads.forEach(surfaces.size(), [&](size_t mesh, int) {
    for (const Primitive& primitive : model->meshes[mesh].primitives) {
      Surface& surface = surfaces[mesh].emplace_back(makeSurface(*this, primitive));
      if ((settings.edges || settings.outlines) && surface.isTriangles)
        surface.edges =
            edges[mesh].emplace_back(settings.edges ? edgeIndices(primitive) : edgesWithFaces(primitive));
    }
  });
}

}  // namespace rastrum
