#pragma once

#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "raster/simd/target.h"

namespace rastrum::test {

// An expression in both languages, and what C++ shaders get from it.
struct CppFormula {
  std::string glsl;
  glm::vec4 (*evaluate)(glm::vec4 given);
};

template <Simd>
std::vector<CppFormula> cppFormulas();

}  // namespace rastrum::test
