// GLSL source in, declarations and SPIR-V out. glslang and SPIRV-Tools do the work.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "glsl/parse/declaration.h"
#include "glsl/preprocess/versions.h"
#include "raster/shader_source.h"

namespace rastrum::glsl {

struct Parse {
  Stage stage = Stage::Vertex;
  bool isValid = false;
  std::string log;
  std::string linkFault;  // What is wrong with it as a whole, such as a missing main(). Linking reports that.
  int version = 100;
  std::string text;  // Of desktop GLSL, preprocessed. It is parsed again if its stage has other shaders.
  std::vector<Declaration> declarations;
  std::optional<GeometryLayout> geometry;
  FragCoordLayout fragCoord;
  std::vector<uint32_t> spirv;  // Simplified.

  const Declaration* find(Storage storage, std::string_view name) const;
};

// With `probes`, these two add probes to the code and list them there: see probes.cpp.
Parse parse(Stage stage, std::string source, int highestVersion, std::vector<Probe>* probes = nullptr);

// Makes one of several valid shaders of a stage. Throws if they do not agree.
Parse join(std::span<const Parse* const> shaders, std::vector<Probe>* probes = nullptr);

// Of the output variable that is that probe.
std::string probeName(size_t number);

// "vertex", for a message.
std::string_view nameOf(Stage stage);

// Inlines every call, turns variables into SSA values where it can, and drops what has no effect.
// Throws if the result would be too long.
std::vector<uint32_t> simplify(const std::vector<uint32_t>& spirv);

}  // namespace rastrum::glsl
