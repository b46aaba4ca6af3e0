// The model as the key light sees it. It does not depend on the camera, so one serves every view of a pose.
#pragma once

#include "raster/renderer.h"
#include "scene/shading/pass.h"

namespace rastrum {

class ShadowMap {
 public:
  ShadowMap(const PreparedModel& prepared, const Staging& staging, Renderer& renderer);

  Shadows seenFrom(const glm::dvec3& eye) const;

 private:
  Framebuffer target_;
  Texture2D outline_;
  View view_;
  double radius_;
  std::array<glm::dvec3, 4> ground_;
};

}  // namespace rastrum
