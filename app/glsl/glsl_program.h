// GLSL for the program. The compiler is a plug-in, loaded when it is first needed, so that a run that has no
// GLSL does not pay for glslang and LLVM. Of glsl/program.h, only the plain structs can be used here.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "glsl/program.h"
#include "raster/error.h"

namespace rastrum {

struct GlslSource {
  glsl::Stage stage = glsl::Stage::Vertex;
  std::string text;
  std::string name;  // Of its file, if it has one.
};

// Its message is the compiler's or the linker's log.
class GlslError : public Error {
 public:
  static constexpr int kLinking = -1;

  GlslError(int source, std::string_view log) : Error("{}", log), source(source) {}

  int source;  // Which of the sources has the fault.
};

// As glsl::Program.
class GlslProgram {
 public:
  virtual ~GlslProgram() = default;

  virtual const glsl::Interface& interface() const = 0;
  virtual BoundShader bind(Frame& frame, const glsl::Bindings& bindings) const = 0;
};

// Throws a GlslError, or an Error if there is no compiler.
std::unique_ptr<GlslProgram> compileGlsl(std::span<const GlslSource> sources,
                                         const glsl::LinkOptions& options = {}, int highestVersion = 330);

// All that the program looks up in the plug-in.
struct GlslPlugin {
  const char* version;
  decltype(&compileGlsl) compile;
};

}  // namespace rastrum
