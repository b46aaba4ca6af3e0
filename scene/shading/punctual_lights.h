// A model's own lights (KHR_lights_punctual) as shaders take them, and the exposure that they need.
#pragma once

#include <vector>

#include "scene/shading/pass_uniforms.h"

namespace rastrum {

// Replaces `lamps` by those of the pose, measured from `eye`.
void placeLamps(const Pose& pose, const glm::dvec3& eye, float exposure, std::vector<Lamp>& lamps);

// Blender writes candela and lux at 683 lumens to the watt, hundreds of times what shows as white here. This
// is the factor that brings such lamps into range, and 1 for any others. It does not depend on the moment's
// time or on a camera, so it holds through a sequence.
float lampExposure(const PreparedModel& prepared, const Moment& moment, ThreadPool& threads);

struct SurfacePoint {
  const Surface* surface;
  glm::vec3 position, normal;
  glm::vec2 uv;  // The base colour's.
};

// The strongest channel of the lamps' light that the point's base colour would scatter, were it matte.
template <Simd>
float meterLamps(std::span<const Lamp> lamps, const SurfacePoint& point);

}  // namespace rastrum
