// Ambient occlusion from the horizon in each direction around a pixel (Jimenez and others, "Practical
// Realtime Strategies for Accurate Indirect Occlusion", 2016).
//
// A GPU takes a few samples at random, and is left with noise. Here all pixels of a row look the same way, so
// a sample for 16 of them is one plain load, and each can afford over a hundred. Four rows in turn share out
// the directions between them, and a blur over exactly four rows joins them.
#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "raster/image.h"
#include "raster/simd/target.h"
#include "raster/thread_pool.h"

namespace rastrum {

// Its images have their bottom row first, and room for one more wide value after each row.
struct HorizonSearch {
  static constexpr int kRowPhases = 4, kDirections = 16, kMostSteps = 8, kBlurRadius = kRowPhases / 2;

  struct Direction {
    glm::vec2 unit;
    std::array<glm::ivec2, kMostSteps> offsets;
  };

  int margin() const { return radius + kBlurRadius; }

  glm::ivec2 size{0};
  int radius = 0, steps = 0;
  std::array<std::array<Direction, kDirections>, kRowPhases> directions{};

  // In the view's axes, with z away from the eye.
  glm::vec2 firstRay{0}, rayStep{0};  // The x and y of a texel's ray, whose z is 1.
  glm::vec2 texelShape{1};            // Its width and height, in heights.
  float texelSize = 0;                // Its height at the eye. Under perspective it grows by rayStep.y.
  float exponent = 1;                 // Of the share of light, in the result.

  // These have the margin all around.
  Grid<float> distances;  // Infinite where there is nothing.
  Image normals;
  Grid<float> unblurred;

  Grid<glm::vec2> result;  // See Occlusion::texels.
};

// From the distances and normals to the result.
template <Simd>
void searchHorizons(HorizonSearch& search, ThreadPool& threads);

}  // namespace rastrum
