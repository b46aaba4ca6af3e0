// A shader in steps, for the tests of steps and of reading ahead.
#pragma once

#include <array>
#include <atomic>
#include <span>

#include "raster/frame.h"
#include "raster/texture.h"

namespace rastrum::test {

// Its attributes are a clip position and a value. A pixel is white if each of its texture reads gave the same
// for a coordinate in place as for a copy of it, and red if not. Data plane 0 gets 2 (value.x + 1).
struct Stepped {
  std::span<const Sampler2D> images;
  CubeSampler cube;
  float discardsBelow = -1e9F;  // The second step discards where value.x is less.
  std::array<std::atomic<int>, 3>* readsAhead =
      nullptr;  // Counts those of the varying, the step's result and the cube.
};

template <Simd>
void drawStepped(Frame& frame, const Geometry& geometry, const Stepped& uniforms);

}  // namespace rastrum::test
