// A program's sources, linked as they are or with probes.
#pragma once

#include "glsl/debuggable_program.h"
#include "glsl/link/linkage.h"
#include "glsl/parse/parser.h"
#include "raster/shader_source.h"

namespace rastrum::glsl {

struct ProgramSources {
  std::vector<Source> sources;
  LinkOptions options;
  int highestVersion;
  UnusedInputs unused;

  // Throws a SourceError.
  Linkage link() const;
  // The sources of one stage, one after another.
  ShaderListing listingOf(Stage stage) const;
};

// It takes the attributes, uniforms and varyings of ProgramSources::link(), in the same places.
struct ProbedLinkage {
  struct ProbedStage {
    std::vector<Probe> probes;
    std::vector<std::string> unusedInputs;
    std::unique_ptr<const spirv::Module> plainCode;  // The varyings' names are in it.
  };

  explicit ProbedLinkage(const ProgramSources& program);

  Linkage linkage;
  std::array<ProbedStage, 2> stages;  // By ShaderStage.
};

}  // namespace rastrum::glsl
