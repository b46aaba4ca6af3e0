// What the shaders of one pass over a model share, and the way in to each of them.
//
// Shaders work in the world's axes but measure from the eye. The difference is taken in doubles, so a model
// far from the origin keeps all the precision of its floats.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <span>

#include "raster/frame.h"
#include "scene/drawing/draw_list.h"
#include "scene/shadows/uniforms.h"
#include "scene/view.h"

namespace rastrum {

// Towards the one light of the classic shadings: (0.85, 0.8, 0.75), normalized.
constexpr glm::vec3 kClassicLight(0.6126375F, 0.5766F, 0.5405625F);

// Models are drawn with reversed depth: see View::withReversedDepth().
constexpr float kFarDepth = 0;
constexpr DrawState kNearerWins{.clipDepth = ClipDepth::ZeroToW, .depth = {.compare = Compare::Greater}};
// For what lies on a surface or at the far plane, and hides nothing.
constexpr DepthState kAsNearShows{.compare = Compare::GreaterEqual, .write = false};

// What is blended leaves the attachments of SurfaceImages alone.
inline void blendColorOnly(DrawState& state) {
  static constexpr std::array<AttachmentState, 1> kFirst{{{.blend = kAlphaBlend}}};
  state.attachments = kFirst;
  state.colorMask = glm::bvec4(false);
}

// Edges and the ground's shadow are marks on the picture and not surfaces in the scene. So they blend with
// its bytes, and look the same under every shading.
inline DrawState overlayState(Cull cull) {
  DrawState state{.clipDepth = ClipDepth::ZeroToW, .cull = cull, .depth = kAsNearShows, .encodesSrgb = false};
  blendColorOnly(state);
  return state;
}

inline void cullBackFaces(const DrawItem& item, DrawState& state) {
  state.cull = item.surface->material->doubleSided ? Cull::None : Cull::Back;
  state.frontFace = item.mirrored ? Winding::Clockwise : Winding::CounterClockwise;
}

// What a length across the view covers where clip w is 1.
inline float pixelsPerUnit(const View& view, const Frame& frame) {
  return float(std::abs(view.viewToClip[1].y) * frame.size().y / 2);
}

// One of the model's own lights.
struct PunctualLight {
  Light::Kind kind;
  glm::vec3 position, direction, color;
  float inverseSquaredRange;
  float coneScale, coneOffset;  // From the cosine of the angle off its axis to a spot's share of its light.
  glm::dvec3 inWorld;

  // If it casts shadows, it has the one that suits its kind.
  const Shadows* shadows = nullptr;
  CubeShadow cube;
};

// The picture behind glass holds light up to this, since it is not tone mapped yet.
constexpr float kBehindRange = 4;

struct PassUniforms {
  PassUniforms(const PreparedSettings& prepared, const Bounds& bounds, const View& view);

  // Turns on what makes a picture look better, but would change the values of data. `frame` has this many
  // pixels along each of the final picture's.
  void refine(const Frame& frame, const View& view, int supersample);

  const PreparedSettings* prepared;
  glm::dvec3 eye;
  glm::mat4 toClip;
  glm::vec3 backward;
  bool orthographic;
  float exposure, environmentIntensity;

  glm::mat3 worldToSky;  // The sky's own up is +Y.
  bool turnsSky;
  glm::mat4 clipToSky;  // From a point of the picture to its direction in the sky.
  float
      derivativeScale;  // Brings a pixel's step across the model to about 1, so that it can be squared twice.
  bool writesData = false;     // The pass has the attachments of SurfaceImages.
  bool keepsOnlyHits = false;  // Blended surfaces are cut out where they count as hit, for those.

  bool sharpensTextures = false, filtersHighlights = false, coversByAlpha = false;
  float pixelWidth = 1;  // Of the final picture, in this pass's pixels.
  float edgeWidth = 1;
  float pointScale =
      0;  // From a Surface's pointDiameter to pixels where w is 1. With 0, the draw's size holds.

  Sampler2D albedo;  // The environment's table, if there is one.
  std::span<const PunctualLight> punctualLights;
  const Occlusion* occlusion = nullptr;
  const Shadows* shadows = nullptr;  // The key light's.
  const Ground* ground = nullptr;
  Sampler2D behind;         // What this layer of glass sees: see scene/drawing/glass_layers.h.
  bool keepsLight = false;  // This pass draws such a picture.
};

// From the world's axes to those in which the sky is looked up.
glm::dmat3 skyAxes(const RenderSettings& settings);

glm::dvec3 towardsKeyLight(const PreparedSettings& prepared);

// The pass and the item must last until the frame has been rendered.
template <Simd>
void drawClassic(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state);
template <Simd>
void drawPbr(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state);
template <Simd>
void drawLabels(Frame& frame, const PassUniforms& pass, const DrawItem& item, const DrawState& state);
template <Simd>
void drawEdges(Frame& frame, const PassUniforms& pass, const DrawItem& item);
// Covers the frame with a picture that is `factor` times as wide and high.
template <Simd>
void drawShrunk(Frame& frame, const Texture& picture, int factor);

// These fill what is still at the far plane.
template <Simd>
void drawSky(Frame& frame, const PassUniforms& pass);
template <Simd>
void drawLightBehind(Frame& frame, const PassUniforms& pass);

}  // namespace rastrum
