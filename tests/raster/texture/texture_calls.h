// Calls a texture function on arguments of the test's choosing, with no pipeline in between.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "raster/simd/lanes.h"
#include "raster/simd/target.h"
#include "raster/texture.h"

namespace rastrum::test {

enum class Function : uint8_t {
  Texture,
  Bias,
  Lod,
  Grad,
  Fetch,
  QueryLod,
  Size,       // Of the level in the first lane.
  ReadAhead,  // texture() on a batch, which throws unless it is read ahead.
};

// One lane's.
struct Arguments {
  glm::vec4 at{0};  // A depth to compare with is always in w.
  glm::vec3 across{0}, up{0};
  float lod = 0;        // Or the bias.
  glm::ivec4 texel{0};  // With the level or the sample in w.
};

struct Calls {
  Function function = Function::Texture;
  const Texture* texture = nullptr;
  Sampling sampling;
  SamplerResult result = SamplerResult::Floats;
  Compare compare = Compare::LessEqual;
  glm::ivec3 offset{0};              // Unless it is zero, the function's Offset form is called.
  bool isProjective = false;         // Its Proj form, for 2D and 3D textures.
  std::vector<Arguments> arguments;  // Whole packets, and at most a batch.
};

// Integers are converted to floats, and a single float is repeated.
template <Simd>
std::vector<glm::vec4> call(const Calls& calls);

// Also checks that they all agree.
std::vector<glm::vec4> callOnEveryTarget(const Calls& calls);

}  // namespace rastrum::test
