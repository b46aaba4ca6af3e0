#include "scene/shadows/scene_shadows.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

namespace rastrum {
namespace {

void drawCube(Texture& cube, const Casters& casters, const glm::dvec3& lamp, double nearDistance) {
  if (cube.empty())
    cube =
        Texture({.type = TextureType::Cube, .format = Format::Depth, .size = glm::ivec2(CubeShadow::kSide)});
  // A right angle wide, with no far plane.
  const glm::dmat4 lens({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, -1}, {0, 0, -2 * nearDistance, 0});
  for (int face = 0; face < kCubeFaces; ++face) {
    const CubeAxes& axes = cubeAxes(face);
    const glm::dmat3 viewToWorld(glm::dvec3(axes.right), glm::dvec3(axes.down), -glm::dvec3(axes.outward));
    const View view{glm::translate(glm::dmat4(glm::transpose(viewToWorld)), -lamp), lens};
    casters.renderer.render(
        {.depth = {.target = {cube, 0, face}, .clear = kFarDepth}, .label = "lamp's shadow map"},
        [&](Frame& frame) { casters.draw(frame, view, Casting::ForLamp); });
  }
}

template <class Map>
Map& mapNumber(std::deque<Map>& maps, size_t number) {
  return number < maps.size() ? maps[number] : maps.emplace_back();
}

bool takesOcclusion(const DrawItem& item) {
  return item.surface->isTriangles && !item.surface->material->unlit;
}

}  // namespace

void SceneShadows::cast(Frame& frame, const DrawList& drawList, const View& view, PassUniforms& pass,
                        std::span<PunctualLight> lamps) {
  const RenderSettings& settings = pass.prepared->settings;
  const Casters casters{pass, drawList, frame.renderer()};
  const bool isPbr = settings.shading == Shading::Pbr;
  if (isPbr && settings.occlusion > 0 && settings.environmentIntensity > 0 &&
      std::ranges::any_of(drawList.items, takesOcclusion))
    pass.occlusion = occlusion_.seenFrom(casters, view, frame.size());
  if (!settings.shadows || drawList.items.empty()) return;
  isStale_ |= frame.renderer().isObserved();
  if (!isPbr || settings.environmentIntensity > 0) castFromKeyLight(frame, casters, view, pass);
  if (isPbr) castFromLamps(frame, casters, view, lamps.first(std::min(lamps.size(), kMostShadowedLamps)));
  isStale_ = false;
}

void SceneShadows::castFromKeyLight(Frame& frame, const Casters& casters, const View& view,
                                    PassUniforms& pass) {
  const RenderSettings& settings = pass.prepared->settings;
  ShadowMap& map = mapNumber(distant_, 0);
  if (isStale_) {
    const glm::dvec3 towardsLight = towardsKeyLight(*pass.prepared);
    map.draw(casters, towardsLight, settings.keyLightDegrees);
    ground_.draw(casters, towardsLight);
  }
  pass.shadows = map.seenFrom(casters, view, ground_.bounds(), frame);
  pass.ground = frame.keep(std::array{ground_.seenFrom(pass.eye)}).data();
}

void SceneShadows::castFromLamps(Frame& frame, const Casters& casters, const View& view,
                                 std::span<PunctualLight> lamps) {
  size_t distant = casters.picture.shadows == nullptr ? 0 : 1, cubes = 0;
  const double nearDistance = 1e-5 * casters.diagonal();
  for (PunctualLight& lamp : lamps) {
    if (lamp.kind == Light::Kind::Directional) {
      ShadowMap& map = mapNumber(distant_, distant++);
      if (isStale_) map.draw(casters, -lamp.direction, 0);
      lamp.shadows = map.seenFrom(casters, view, casters.bounds(), frame);
    } else {
      Texture& cube = mapNumber(cubes_, cubes++);
      if (isStale_) drawCube(cube, casters, lamp.inWorld, nearDistance);
      lamp.cube = {&cube, float(nearDistance)};
    }
  }
}

}  // namespace rastrum
