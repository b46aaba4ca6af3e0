// The ground under a scene. Beside the key light's shadow it has one of all the other light, which is darkest
// where things touch it. That is a picture of the scene from below, blurred the more, the higher a thing is.
#pragma once

#include "scene/shadows/casters.h"

namespace rastrum {

class GroundShadow {
 public:
  // Serves every view of this pose.
  void draw(const Casters& casters, const glm::dvec3& towardsKeyLight);
  Ground seenFrom(const glm::dvec3& eye) const;

  // A box around all that a shadow may fall on.
  Bounds bounds() const { return boundsOf(corners_); }

 private:
  std::array<glm::dvec3, 4> corners_{};
  View fromBelow_;
  Texture contact_, halfBlurred_;
};

// One way of a separable blur, of the chosen channels.
template <Simd>
void drawBlurred(Frame& frame, const Texture& image, glm::vec2 step, glm::vec4 channels);

// It fills what is still at the far plane.
template <Simd>
void drawGround(Frame& frame, const PassUniforms& pass);

}  // namespace rastrum
