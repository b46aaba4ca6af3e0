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

// One of the model's own lights.
struct PunctualLight {
  Light::Kind kind;
  glm::vec3 position, direction, color;
  float inverseSquaredRange;
  float coneScale, coneOffset;  // From the cosine of the angle off its axis to a spot's share of its light.
};

// A shadow map of one square of the key light's view.
struct Cascade {
  glm::mat4 toMap;  // To the map's u, v and depth.
  float texelSize;
  ShadowSampler depth;
  Sampler2D outline;
};

struct Shadows {
  static constexpr int kMapSide = 1024;
  static constexpr int kSoftLevel = 3;       // Of the outline: the one that the ground reads.
  static constexpr float kKeyShare = 0.55F;  // Of the light on a surface that faces the key light.
  // From a cascade's middle, in u or v: where it starts to give way to the next one, and where it has.
  static constexpr float kFadeStart = 0.42F, kFadeEnd = 0.48F;

  glm::vec3 towardsLight;
  std::span<const Cascade> cascades;  // The finest comes first. The last holds the whole model.
  std::array<glm::vec3, 4> ground;    // That one's corners, where they fall on the ground.
};

// The picture behind glass holds light up to this, since it is not tone mapped yet.
constexpr float kBehindRange = 4;

struct PassUniforms {
  PassUniforms(const PreparedSettings& prepared, const Bounds& bounds, const View& view);

  const PreparedSettings* prepared;
  glm::dvec3 eye;
  glm::mat4 toClip;
  glm::vec3 backward;
  bool orthographic;
  float exposure;

  glm::mat3 worldToSky;  // The sky's own up is +Y.
  bool turnsSky;
  glm::mat4 clipToSky;  // From a point of the picture to its direction in the sky.
  float
      derivativeScale;  // Brings a pixel's step across the model to about 1, so that it can be squared twice.
  bool writesData = false;     // The pass has the attachments of SurfaceImages.
  bool keepsOnlyHits = false;  // Blended surfaces are cut out where they count as hit, for those.

  Sampler2D albedo;  // The environment's table, if there is one.
  std::span<const PunctualLight> punctualLights;
  const Shadows* shadows = nullptr;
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
template <Simd>
void drawShadowCaster(Frame& frame, const PassUniforms& pass, const DrawItem& item);

// These fill what is still at the far plane.
template <Simd>
void drawSky(Frame& frame, const PassUniforms& pass);
template <Simd>
void drawLightBehind(Frame& frame, const PassUniforms& pass);
template <Simd>
void drawGround(Frame& frame, const PassUniforms& pass);

}  // namespace rastrum
