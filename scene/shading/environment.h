// The light from all around, summed in advance so that a pixel needs only a few look-ups
// (Karis, "Real Shading in Unreal Engine 4", 2013).
#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "raster/simd/target.h"
#include "raster/texture.h"
#include "raster/thread_pool.h"
#include "scene/sky.h"

namespace rastrum {

struct Environment {
  static constexpr int kSide = 256;
  // Level n of `reflections` suits a roughness of (n / kRoughestLevel) squared.
  static constexpr int kRoughestLevel = 5;
  static constexpr int kAlbedoSide = 32;

  // What a surface of each roughness reflects in each direction, as the square root of its share of
  // `brightest`. The root keeps the dark exact enough in 15 bits.
  CubeTexture reflections;
  float brightest;

  // What a matte white surface sends back, as coefficients of 1, x, y, z, xy, yz, zx, xx - yy and 3zz - 1
  // of its normal (Ramamoorthi and Hanrahan, 2001).
  std::array<glm::vec3, 9> diffuse;

  // The share of even light that a surface reflects, by the view's cosine (u) and roughness (v):
  // red times the head-on reflectance, plus green. Blue is the same for sheen. Each is stored as its square
  // root.
  Texture2D albedo;

  // Where most of the light comes from, for shadows.
  glm::vec3 towardsKeyLight;
};

// Without a sky, the built-in studio.
template <Simd>
Environment makeEnvironment(const Sky* sky, ThreadPool& threads);

// A panorama as the faces of a cube, exposed, tone mapped and encoded for a screen.
template <Simd>
CubeTexture::Faces<Image> displayFaces(const Grid<glm::vec3>& panorama, float exposure, ThreadPool& threads);

}  // namespace rastrum
