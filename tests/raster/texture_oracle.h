// Texture sampling in doubles, written from OpenGL 4.6, section 8.14. It shares no code with the product.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <vector>

#include "raster/image.h"
#include "raster/sampler.h"

namespace oracle {

using Texels = rastrum::Grid<glm::vec4>;

// What a filtered value may be off by: half a step of a 7-bit weight on each axis.
constexpr float kFilterError = 2.0F / 256 + 1e-4F;

// From bytes to values between 0 and 1.
Texels decode(const rastrum::Image& image, bool srgb = false);

glm::vec4 sample(const std::vector<Texels>& levels, glm::vec2 uv, float lod,
                 const rastrum::Sampling& sampling);

// A seamless cube map. It keeps texels by where they lie on the cube, so it has no borders to fill.
class Cube {
 public:
  explicit Cube(const std::array<Texels, 6>& faces);

  glm::vec4 sampleBilinear(glm::dvec3 direction) const;

 private:
  // The centre of a texel, on a cube that runs from -side_ to side_.
  using Place = std::array<int, 3>;

  glm::vec4 texel(Place place, int majorAxis) const;

  int side_;
  std::map<Place, glm::vec4> texels_;
};

}  // namespace oracle
