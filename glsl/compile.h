// A linked program in, machine code for one SIMD target out.
#pragma once

#include <memory>

#include "glsl/abi.h"
#include "raster/simd/target.h"

namespace rastrum::glsl {

struct Linkage;

struct CompiledStage : StageInfo {
  ShaderFunction run = nullptr;
};

struct CompiledProgram {
  CompiledStage vertex, geometry, fragment;
  HoistedFunction computeHoisted = nullptr;  // If there are any such words.
  int hoistedWords = 0;
  std::shared_ptr<const void> code;  // It keeps those functions in memory.
};

CompiledProgram compile(const Linkage& linkage, Simd simd);

// Throws what compile() would for a function that GLSL has only after 3.30.
void requireTranslatable(const Linkage& linkage);

}  // namespace rastrum::glsl
