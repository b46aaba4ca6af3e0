// What a model's shaders write beside its colour, into the attachments that a pass has for them.
#pragma once

#include <glm/vec3.hpp>

#include "raster/render_pass.h"

namespace rastrum {

enum SurfaceAttachment : uint8_t { kDistanceAttachment = 1, kNodeAttachment, kNormalAttachment };

// Each pixel tells of the nearest surface at its centre that is at least half opaque, or is 0. Four samples
// would be averaged, so draw these with one.
struct SurfaceImages {
  explicit SurfaceImages(glm::ivec2 size) : distance(size), node(size), normal(size) {}

  void attachTo(RenderPass& pass) {
    pass.color[kDistanceAttachment] = {distance};
    pass.color[kNodeAttachment] = {node};
    pass.color[kNormalAttachment] = {normal};
  }

  Grid<float> distance;    // Along the view axis, in scene units.
  Grid<int32_t> node;      // Its index, plus 1.
  Grid<glm::vec3> normal;  // The unit shading normal, in world space.
};

}  // namespace rastrum
