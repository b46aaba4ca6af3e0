// Random GLSL, with every kind of control flow, and a plain evaluation of it for one lane at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/vec4.hpp>
#include <optional>
#include <string>

#include "raster/texture.h"

namespace rastrum::test {

struct RandomProgram {
  // It reads a texture of this many integers in a row.
  static constexpr int kTexels = 8;
  static constexpr int32_t texel(int index) { return index * index * 37 - 100; }

  // For a Kernel that has one uniform, an ivec4.
  std::string source;
  // Gives nothing for a discard.
  std::function<std::optional<glm::ivec4>(glm::ivec4 given, glm::ivec4 uniforms)> evaluate;
};

RandomProgram randomProgram(uint32_t seed, bool mayDiscard);

Texture tableOfRandomPrograms();

}  // namespace rastrum::test
