// A linked program in, machine code for one SIMD target out.
#pragma once

#include <optional>
#include <string>

#include "glsl/abi.h"
#include "raster/simd/target.h"

namespace rastrum::glsl {

struct Linkage;

// Both give the same bits. The first takes less time to compile, and the second to run.
enum class Effort : uint8_t { Quick, Thorough };

// A program as it can be stored.
struct ObjectCode {
  // The names of its functions. A stage that is left out has none, nor has a program without hoisted words.
  static constexpr const char *kVertex = "vertex", *kGeometry = "geometry", *kFragment = "fragment",
                              *kHoisted = "hoisted";

  Effort effort = Effort::Quick;
  StageInfo vertex;
  std::optional<StageInfo> geometry;
  StageInfo fragment;
  int hoistedWords = 0;
  std::string file;  // In ELF.
};

// A very long program gets more effort than was asked for.
ObjectCode compile(const Linkage& linkage, Simd simd, Effort effort);

// Throws what compile() would for a function that GLSL has only after 3.30.
void requireTranslatable(const Linkage& linkage);

}  // namespace rastrum::glsl
