// A model's own lights (KHR_lights_punctual) as shaders take them, and the exposure that they need.
#pragma once

#include <vector>

#include "scene/shading/pass_uniforms.h"

namespace rastrum {

// Replaces `punctualLights` by these, measured from `eye`.
void placePunctualLights(std::span<const WorldLight> lights, const glm::dvec3& eye,
                         std::vector<PunctualLight>& punctualLights);

inline bool metersLights(const RenderSettings& settings) {
  return settings.shading == Shading::Pbr && !settings.exposure;
}

// Blender writes candela and lux at 683 lumens to the watt, hundreds of times what shows as white here. This
// is the factor that brings an object's own lights into range, or else 1. It does not depend on the pose, the
// time or a camera, so it holds through a sequence.
float autoExposure(const SceneObject& object, const RenderSettings& settings, ThreadPool& threads);

struct SurfacePoint {
  const Surface* surface;
  glm::vec3 position, normal;
  glm::vec2 uv;  // The base colour's.
};

// The strongest channel of the punctual light that the point's base colour would scatter, were it matte.
template <Simd>
float meterPunctualLights(std::span<const PunctualLight> punctualLights, const SurfacePoint& point);

}  // namespace rastrum
