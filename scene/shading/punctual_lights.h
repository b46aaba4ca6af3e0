// A model's own lights (KHR_lights_punctual) as shaders take them, and the exposure that they need.
#pragma once

#include <vector>

#include "scene/shading/pass_uniforms.h"

namespace rastrum {

// Replaces `punctualLights` by those of the pose, measured from `eye`.
void placePunctualLights(const Pose& pose, const glm::dvec3& eye, float exposure,
                         std::vector<PunctualLight>& punctualLights);

// Blender writes candela and lux at 683 lumens to the watt, hundreds of times what shows as white here. This
// is the factor that brings such lights into range, and 1 for any others. It does not depend on the moment's
// time or on a camera, so it holds through a sequence.
float autoExposure(const PreparedModel& prepared, const Moment& moment, ThreadPool& threads);

struct SurfacePoint {
  const Surface* surface;
  glm::vec3 position, normal;
  glm::vec2 uv;  // The base colour's.
};

// The strongest channel of the punctual light that the point's base colour would scatter, were it matte.
template <Simd>
float meterPunctualLights(std::span<const PunctualLight> punctualLights, const SurfacePoint& point);

}  // namespace rastrum
