// GLSL for the program. The compiler is a plug-in, loaded when it is first needed, so that a run that has no
// GLSL does not pay for glslang and LLVM. Of glsl/'s headers, only the plain structs can be used here.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "glsl/debuggable_program.h"

namespace rastrum {

using GlslSource = glsl::Source;
using GlslError = glsl::SourceError;

// As glsl::DebuggableProgram.
class GlslProgram {
 public:
  virtual ~GlslProgram() = default;

  virtual const glsl::Interface& interface() const = 0;
  virtual BoundShader bind(Frame& frame, const glsl::Bindings& bindings) const = 0;
};

// Throws a GlslError, or an Error if there is no compiler.
std::unique_ptr<GlslProgram> compileGlsl(std::span<const GlslSource> sources,
                                         const glsl::LinkOptions& options = {}, int highestVersion = 330,
                                         glsl::UnusedInputs unused = glsl::UnusedInputs::Dropped);

// All that the program looks up in the plug-in.
struct GlslPlugin {
  const char* version;
  decltype(&compileGlsl) compile;
};

}  // namespace rastrum
