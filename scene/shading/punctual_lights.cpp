#include "scene/shading/punctual_lights.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "scene/drawing/posed_model.h"
#include "scene/drawing/stray_vertices.h"
#include "scene/mesh/polygon_mesh.h"

namespace rastrum {
namespace {

size_t litPrimitives(const DrawItem& item) {
  const Surface& surface = *item.surface;
  if (surface.material->unlit || !surface.canBeLit()) return 0;
  return primitiveCount(surface.primitive->topology, surface.primitive->elementCount());
}

// Barycentric weights that spread evenly as `number` rises: multiples of two irrational steps.
glm::dvec3 spreadWeights(size_t number) {
  const glm::dvec2 square = glm::fract(double(number + 1) * glm::dvec2(0.7548776662, 0.5698402910));
  const glm::dvec2 folded = square.x + square.y > 1 ? 1.0 - square : square;
  return {folded, 1 - folded.x - folded.y};
}

SurfacePoint pointOn(const DrawItem& item, uint32_t primitive, const glm::dvec3& weights,
                     const glm::dvec3& eye) {
  const Primitive& mesh = *item.surface->primitive;
  const auto& attributes = item.geometry->attributes;
  glm::dmat3 corners, normals;
  glm::dmat3x2 uvs;
  for (int i = 0; i < 3; ++i) {
    const uint32_t vertex = mesh.vertexAt(primitive, i % cornerCount(mesh.topology));
    corners[i] = item.inWorld(vertex) - eye;
    normals[i] = item.normalMatrix * glm::vec3(attributes[kNormalSlot][vertex]);
    uvs[i] = attributes[kUvSlot + item.surface->maps->baseColor.uvSlot][vertex];
  }
  const glm::dvec3 face =
      glm::cross(corners[1] - corners[0], corners[2] - corners[0]) * (item.mirrored ? -1.0 : 1.0);
  return {item.surface, corners * weights, unitOrZero(item.surface->hasNormals ? normals * weights : face),
          uvs * weights};
}

// Readings wherever the lights reach, in rising order. Each primitive has the same chance, so a detailed
// thing counts for more than the wide floor that it stands on.
std::vector<float> takeReadings(const PosedModel& model) {
  constexpr size_t kReadings = 1024;
  std::vector<PunctualLight> punctualLights;
  std::vector<WorldLight> lights;
  model.addLightsTo(lights, 1);
  const glm::dvec3 eye = boundsWithoutStrays(model.items, model.bounds).center();
  placePunctualLights(lights, eye, punctualLights);
  size_t total = 0, before = 0, number = 0;
  for (const DrawItem& item : model.items) total += litPrimitives(item);

  std::vector<float> readings;
  for (const DrawItem& item : model.items) {
    const size_t end = before + litPrimitives(item);
    for (; number * total / kReadings < end; ++number) {
      const SurfacePoint point =
          pointOn(item, uint32_t(number * total / kReadings - before), spreadWeights(number), eye);
      const float light = dispatch(
          bestSimd(), [&]<Simd target>() { return meterPunctualLights<target>(punctualLights, point); });
      if (light > 0 && std::isfinite(light)) readings.push_back(light);
    }
    before = end;
  }
  std::ranges::sort(readings);
  return readings;
}

// A bulb or a highlight may well be white, so lights are dimmed only if half of what they light is far past
// it. Then nine tenths of that come into range, with room for the environment's light on top.
float exposureFor(const std::vector<float>& readings) {
  constexpr float kWhitedOut = 4, kBright = 0.6F;
  if (readings.empty() || readings[readings.size() / 2] < kWhitedOut) return 1;
  return kBright / readings[readings.size() * 9 / 10];
}

}  // namespace

void placePunctualLights(std::span<const WorldLight> lights, const glm::dvec3& eye,
                         std::vector<PunctualLight>& punctualLights) {
  punctualLights.clear();
  for (const WorldLight& placed : lights) {
    if (!std::isfinite(glm::length(placed.position) + glm::length(placed.direction))) continue;
    const Light& light = placed.light;
    const double inner = std::cos(double{light.innerConeRadians}),
                 outer = std::cos(double{light.outerConeRadians});
    const double coneScale = 1 / std::max(inner - outer, 0.001);
    punctualLights.push_back({light.kind, placed.position - eye, placed.direction,
                              light.color * light.intensity,
                              light.range > 0 ? 1 / (light.range * light.range) : 0, float(coneScale),
                              float(-outer * coneScale), placed.position});
  }
}

float autoExposure(const SceneObject& object, const RenderSettings& settings, ThreadPool& threads) {
  const Model& model = object.asset->model();
  if (model.lights.empty()) return 1;
  PosedModel posed;
  const auto exposureAt = [&](std::optional<int> animation, double seconds) {
    posed.update({.asset = object.asset,
                  .moment = {object.moment.scene, animation, seconds},
                  .variant = object.variant},
                 settings, threads);
    return exposureFor(takeReadings(posed));
  };
  float exposure = exposureAt(std::nullopt, 0);
  if (model.animations.empty()) return exposure;
  constexpr int kSteps = 7;
  const int animation = object.moment.animation.value_or(0);
  for (int step = 0; step <= kSteps; ++step)
    exposure =
        std::min(exposure, exposureAt(animation, model.animations[animation].duration * step / kSteps));
  return exposure;
}

}  // namespace rastrum
