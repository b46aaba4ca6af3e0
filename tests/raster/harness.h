// Draws for tests that are not compiled for each SIMD target themselves.
#pragma once

#include <bit>
#include <cstdlib>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "raster/renderer.h"
#include "raster/texture/texture.h"
#include "tests/raster/oracle.h"

namespace rastrum::test {

// The same numbers from every standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  int between(int low, int high) { return low + int(engine_() % uint32_t(high - low + 1)); }
  float real(float low, float high) { return low + (high - low) * float(engine_() >> 8) * 0x1p-24F; }
  bool oneIn(int count) { return between(1, count) == 1; }
  uint8_t byte() { return uint8_t(between(0, 255)); }
  Rgba8 color() { return Rgba8{byte(), byte(), byte(), byte()}; }

  template <class Enum>
  Enum upTo(Enum last) {
    return Enum(between(0, int(last)));
  }

 private:
  std::mt19937 engine_;
};

// How many seeds a property test tries. RASTRUM_TEST_EFFORT multiplies it, for a long run.
inline uint32_t seeds(uint32_t quick) {
  const char* effort = std::getenv("RASTRUM_TEST_EFFORT");
  return quick * (effort != nullptr ? uint32_t(std::stoul(effort)) : 1);
}

// One for each target that this CPU has, with different numbers of threads.
std::span<Renderer* const> everyRenderer();

// The clip position that lands on a sub-pixel.
inline glm::vec4 clipAt(oracle::Point point, glm::ivec2 size, float depth = 0.5F, float w = 1) {
  return glm::vec4(double(point.x) / (128.0 * size.x) - 1, double(point.y) / (128.0 * size.y) - 1,
                   2 * depth - 1, 1) *
         w;
}

inline float floatAt(const Framebuffer& target, int plane, int x, int windowY) {
  return std::bit_cast<float>(target.data(plane)(x, target.size().y - 1 - windowY));
}

inline glm::vec4 vectorAt(const Framebuffer& target, int x, int windowY) {
  return {floatAt(target, 0, x, windowY), floatAt(target, 1, x, windowY), floatAt(target, 2, x, windowY),
          floatAt(target, 3, x, windowY)};
}

inline Rgba8 colorAt(const Framebuffer& target, int x, int windowY) {
  return target.color()(x, target.size().y - 1 - windowY);
}

template <class Pixel>
int countDifferences(const Grid<Pixel>& a, const Grid<Pixel>& b) {
  int count = 0;
  for (size_t i = 0; i < a.pixels().size(); ++i) count += a.pixels()[i] != b.pixels()[i];
  return count;
}

// A shader whose attributes are a clip position and a value.
struct Probe {
  enum class Shows : uint8_t {
    FlatValue,  // As the colour, and packed in data plane 0.
    // The rest go to data planes 0 to 3, with white as the colour.
    Value,
    Coord,
    Derivatives,  // Of the value's x and y.
    PointCoordAndFacing,
    Texture,     // At the value's xy.
    TextureLod,  // With the value's w as the level.
    Cube,
    CubeLod,
    Shadow,
    Functions,  // exp2, log2, sin and atan of the value's x, y, z and (w, 1).
  };

  Shows shows = Shows::Value;
  bool discardStripes = false;  // As oracle::Canvas does.
  bool sizeFromValue = false;   // The value's w is the point size.
  Sampler2D image;
  CubeSampler cube;
  ShadowSampler shadow;
};

template <Simd>
void drawProbe(Frame& frame, const Geometry& geometry, const Probe& probe, const DrawState& state);

void draw(Frame& frame, const Geometry& geometry, const Probe& probe = {}, const DrawState& state = {});

// What the probe shows for each of `values`, which become points, and so have no derivatives.
std::vector<glm::vec4> evaluate(Renderer& renderer, const Probe& probe, const std::vector<glm::vec4>& values);

// How many times each pixel's samples are covered, on average, in units of 1/4.
Grid<int> countCoverage(Renderer& renderer, glm::ivec2 size, int samples, Geometry geometry,
                        DrawState state = {});

}  // namespace rastrum::test
