// What the shaders of one pass over a model share, and the way in to each of them.
//
// Shaders work in the world's axes but measure from the eye. The difference is taken in doubles, so a model
// far from the origin keeps all the precision of its floats.
#pragma once

#include <glm/mat4x4.hpp>

#include "raster/frame.h"
#include "scene/staging.h"

namespace rastrum {

struct Lighting;

struct Pass {
  const PreparedModel* prepared;
  glm::dvec3 eye;
  glm::mat4 toClip;
  glm::vec3 backward;
  bool orthographic;

  glm::mat3 worldToSky;  // The sky's own up is +Y.
  glm::mat4 clipToSky;   // From a point of the picture to its direction in the sky.
  float
      derivativeScale;  // Brings a pixel's step across the model to about 1, so that it can be squared twice.
  bool writesData;      // The framebuffer has the planes of SurfacePlane.

  const Lighting* lighting;  // For Pbr.
};

// The pass and the item must last until the frame has been rendered.
using DrawItem = void(Frame& frame, const Pass& pass, const Item& item, const DrawState& state);

template <Simd>
void drawClassic(Frame& frame, const Pass& pass, const Item& item, const DrawState& state);

// Fills what is still at the far plane.
template <Simd>
void drawClassicSky(Frame& frame, const Pass& pass);

}  // namespace rastrum
