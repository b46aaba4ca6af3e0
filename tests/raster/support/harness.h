// How the tests draw and read back. Nearly all use one shader, Probe, so that little is
// compiled for each SIMD target.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <glm/common.hpp>
#include <span>
#include <vector>

#include "raster/renderer.h"
#include "raster/texture.h"
#include "tests/raster/support/oracle.h"
#include "tests/raster/support/random.h"

namespace rastrum::test {

// One for each target that this CPU has, with different numbers of threads.
std::span<Renderer* const> everyRenderer();

// The clip position that lands on a sub-pixel.
inline glm::vec4 clipAt(oracle::Point point, glm::ivec2 size, float depth = 0.5F, float w = 1) {
  return glm::vec4(double(point.x) / (128.0 * size.x) - 1, double(point.y) / (128.0 * size.y) - 1,
                   2 * depth - 1, 1) *
         w;
}

// All that a probe writes, in images whose rows run from the top.
struct Picture {
  explicit Picture(glm::ivec2 size, int samples = 1)
      : color(size), values(size), packed(size), depth(size), samples(samples) {}

  // Keeps them all. The values are cleared to 0.
  RenderPass pass(const Clear& clear = {}) {
    return {.color = {{{.target = color, .clear = *clear.color}, {.target = values}, {.target = packed}}},
            .depth = {.target = depth, .clear = clear.depth},
            .stencil = {.clear = clear.stencil},
            .samples = samples};
  }
  glm::ivec2 size() const { return color.size(); }

  Image color;
  Grid<glm::vec4> values;
  Grid<uint32_t> packed;
  Grid<float> depth;
  int samples;
};

// These count rows from the bottom, as window coordinates do.
inline glm::vec4 vectorAt(const Picture& picture, int x, int windowY) {
  return picture.values(x, picture.size().y - 1 - windowY);
}
inline Rgba8 colorAt(const Image& image, int x, int windowY) {
  return image(x, image.height() - 1 - windowY);
}

template <class Pixel>
int countDifferences(const Grid<Pixel>& a, const Grid<Pixel>& b) {
  int count = 0;
  for (size_t i = 0; i < a.pixels().size(); ++i) count += a.pixels()[i] != b.pixels()[i];
  return count;
}

inline float largestDifference(glm::vec4 a, glm::vec4 b) {
  const glm::vec4 d = glm::abs(a - b);
  return glm::any(glm::isnan(d)) ? INFINITY : std::max({d.x, d.y, d.z, d.w});
}

// A shader whose attributes are a clip position and a value.
struct Probe {
  enum class Shows : uint8_t {
    FlatValue,  // As the colour, and in Picture::packed.
    // The rest go to Picture::values, with white as the colour.
    Value,
    FacingValue,  // Negated at the back, and also as the colour.
    Coord,
    Derivatives,  // Of the value's x and y.
    PointCoordAndFacing,
    Texture,     // At the value's xy.
    TextureLod,  // With the value's w as the level.
    Cube,
    CubeLod,
    Shadow,
  };

  Shows shows = Shows::Value;
  bool discardStripes = false;  // As in oracle::Shading.
  bool needsQuads = true;
  bool sizeFromValue = false;  // The value's w is the point size.
  Sampler2D image;
  CubeSampler cube;
  ShadowSampler shadow;
  // Called whenever the vertex or the fragment shader runs.
  const std::function<void()>* onVertex = nullptr;
  const std::function<void()>* onFragment = nullptr;
};

using Shows = Probe::Shows;

template <Simd>
void drawProbe(Frame& frame, const Geometry& geometry, const Probe& probe, const DrawState& state);

void draw(Frame& frame, const Geometry& geometry, const Probe& probe = {}, const DrawState& state = {});

// What the probe shows for each of `values`, which become points, and so have no derivatives.
std::vector<glm::vec4> evaluate(Renderer& renderer, const Probe& probe, const std::vector<glm::vec4>& values);

// What the probe shows at a pixel whose value is `start`, and changes by `across` and `up` to its neighbours.
glm::vec4 evaluateWithSteps(Renderer& renderer, const Probe& probe, glm::vec4 start, glm::vec4 across,
                            glm::vec4 up);

Picture drawOne(Renderer& renderer, glm::ivec2 size, const Geometry& geometry, const Probe& probe = {},
                const DrawState& state = {}, float clearDepth = 1);

// Values for a triangle's corners, whose x, y and z interpolate to the corners' weights.
inline const std::array<glm::vec4, 3> kCornerValues{{{1, 0, 0, 7}, {0, 1, 0, 7}, {0, 0, 1, 7}}};

// How many times each pixel's samples are covered, on average, in units of 1/4.
Grid<int> countCoverage(Renderer& renderer, glm::ivec2 size, int samples, Geometry geometry,
                        DrawState state = {});

}  // namespace rastrum::test
