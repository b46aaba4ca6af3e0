// GLSL source in, declarations and SPIR-V out. glslang and SPIRV-Tools do the work.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glsl/parse/declaration.h"

namespace rastrum::glsl {

struct Parse {
  Stage stage = Stage::Vertex;
  bool isValid = false;
  std::string log;
  std::string linkFault;  // What is wrong with it as a whole, such as a missing main(). Linking reports that.
  int version = 100;
  std::vector<Declaration> declarations;
  std::vector<uint32_t> spirv;

  const Declaration* find(Storage storage, std::string_view name) const;
};

Parse parse(Stage stage, std::string source, int highestVersion);

// Inlines every call, turns variables into SSA values where it can, and drops what has no effect.
// Throws if the result would be too long.
std::vector<uint32_t> simplify(const std::vector<uint32_t>& spirv);

}  // namespace rastrum::glsl
