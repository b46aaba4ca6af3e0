// Texture sampling in doubles, written from OpenGL 4.6, section 8.14. It shares no code with the product.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <optional>
#include <vector>

#include "raster/image.h"
#include "raster/sampler.h"

namespace oracle {

using Texels = rastrum::Grid<glm::vec4>;

// What a filtered value may be off by: half a step of a 7-bit weight on each axis.
constexpr float kFilterError = 2.0F / 256 + 1e-4F;

// From bytes to values between 0 and 1.
Texels decode(const rastrum::Image& image, bool srgb = false);

// What is done to each texel before it is filtered: nothing, or a comparison (section 8.23.1).
struct Reading {
  std::optional<rastrum::Compare> compare;
  float reference = 0;

  glm::vec4 operator()(const glm::vec4& texel) const;
};

int majorAxis(glm::dvec3 direction);

// A seamless cube map. It keeps texels by where they lie on the cube, so it has no borders to fill.
class Cube {
 public:
  explicit Cube(const std::array<Texels, 6>& faces);

  glm::vec4 sample(glm::dvec3 direction, rastrum::Filter filter, const Reading& reading = {}) const;

 private:
  // The centre of a texel, on a cube that runs from -side_ to side_.
  using Place = std::array<int, 3>;

  glm::vec4 texel(Place place, int major) const;

  int side_;
  std::map<Place, glm::vec4> texels_;
};

struct Texture {
  // Of a level. A cube's layers are its faces, and a multisample texture's its samples.
  glm::ivec3 size(int level) const { return {levels[level][0].size(), levels[level].size()}; }
  int lastLevel(const rastrum::Sampling& sampling) const;

  // How many texels of the base level a gradient spans, at a point.
  double scale(glm::dvec3 at, glm::dvec3 gradient, const rastrum::Sampling& sampling) const;
  // `lod` has the sampler's bias in it, but not its limits.
  glm::vec4 sample(glm::dvec3 at, double lod, const rastrum::Sampling& sampling,
                   glm::ivec3 offset = glm::ivec3(0), const Reading& reading = {}) const;
  glm::vec4 sampleLevel(glm::dvec3 at, int level, rastrum::Filter filter, const rastrum::Sampling& sampling,
                        glm::ivec3 offset = glm::ivec3(0), const Reading& reading = {}) const;
  glm::vec4 fetch(glm::ivec3 texel, int level, const rastrum::Sampling& sampling) const;

  rastrum::TextureType type = rastrum::TextureType::TwoD;
  std::vector<std::vector<Texels>> levels;  // Each has its layers.
  std::vector<Cube> cubes;                  // A cube's levels again.
};

}  // namespace oracle
