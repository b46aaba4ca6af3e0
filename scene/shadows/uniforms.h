// What shaders are given to tell where a scene keeps light from itself. Positions are measured from the eye.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <span>

#include "raster/image.h"
#include "raster/sampler.h"

namespace rastrum {

// The result of ambient_occlusion.h.
struct Occlusion {
  glm::mat4 toMap;                // To columns and rows, before the division by w.
  const Grid<glm::vec2>* texels;  // The distance along the view axis, and the share of light that arrives.
  glm::ivec2 size;                // Of the part that holds the picture. At least 2x2.
  float texelSize, texelGrowth;   // In the world: at the eye, and more for each unit of distance.
  glm::vec3 right, up;            // A step to the next column and the next row, in texel sizes.
};

// A shadow map of one square of a distant light's view.
struct Cascade {
  glm::mat4 toMap;  // To the map's u, v and depth.
  float texelSize;
  const Texture* depth;
  // Red is 1 where something opaque is, and blue the opacity of glass. Green and alpha are those times their
  // height, so that the mip levels keep the mean height.
  Sampler2D outline;
};

// Of a distant light.
struct Shadows {
  static constexpr int kMapSide = 1024;
  static constexpr float kWidestPenumbra = 48;  // Its radius, in texels.
  static constexpr int kOutlineLevels = 8;
  static constexpr float kKeyShare = 0.55F;  // Of the light on a surface that faces the key light.
  // From a cascade's middle, in u or v: where it starts to give way to the next one, and where it has.
  static constexpr float kFadeStart = 0.42F, kFadeEnd = 0.48F;

  glm::mat3 toLightAxes;  // In which z points at the light.
  glm::vec3 towardsLight;
  float spread;           // The radius of a penumbra, for each unit of the way from the caster.
  float depthRange;       // The distance from depth 0 to depth 1.
  glm::vec4 heightPlane;  // Gives 0 on the ground, and 1 at the top of the scene.
  float pathPerHeight;    // How far the light goes between those two.
  bool hasGlass;
  std::span<const Cascade> cascades;  // The finest comes first. The last holds the whole scene.
};

// Of a point or a spot light.
struct CubeShadow {
  static constexpr int kSide = 512;

  const Texture* depth = nullptr;
  float nearDistance = 0;  // A depth is this over the distance along the face's axis.
};

// An invisible plane under the scene, which shows only the shadows on it.
struct Ground {
  std::array<glm::vec3, 4> corners;
  glm::mat4 toContactMap;
  Sampler2D contact;  // How much is close above, at a scale for each channel.
};

}  // namespace rastrum
