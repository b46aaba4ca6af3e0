// How much of the environment reaches each visible point past what is near it, worked out from a small
// picture of the scene's distances and normals.
//
// "Near" is a fixed share of the picture, so it suits a screw as it does a cathedral. That picture reaches so
// far beyond the view's own edges, and nothing changes as an occluder leaves the view.
#pragma once

#include "scene/shadows/casters.h"
#include "scene/shadows/horizons.h"

namespace rastrum {

class AmbientOcclusion {
 public:
  // The result lasts until the next call.
  const Occlusion* seenFrom(const Casters& casters, const View& view, glm::ivec2 pictureSize);

 private:
  HorizonSearch search_;
  Occlusion result_{};
};

}  // namespace rastrum
