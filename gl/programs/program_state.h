// Shader and program objects, which share one set of names (section 2.12).
#pragma once

#include <memory>
#include <vector>

#include "gl/core/objects.h"
#include "glsl/program.h"

namespace rastrum::gl {

struct Context;

struct ShaderOrProgram : Object {
  virtual ~ShaderOrProgram() = default;
};

// The result of one successful link, with the values that its uniforms have now.
struct Executable {
  std::shared_ptr<const glsl::Program> program;
  std::vector<std::byte> uniforms;
  std::vector<int> samplerUnits;         // For each of glsl::Bindings::samplers.
  std::vector<glsl::Type> samplerTypes;  // Likewise.
  std::vector<int> blockBindings;        // For each block, its place in BufferBindings::uniformRanges.
  GLenum captureMode = GL_INTERLEAVED_ATTRIBS;
};

struct ProgramState {
  std::shared_ptr<ShaderOrProgram> current;
  std::shared_ptr<Executable> executable;  // That one's, as of its last link that succeeded.
};

// What a draw runs, or null if no program is in use. Throws GL_INVALID_OPERATION if samplers of two types
// share a unit.
const Executable* executableToDraw(Context& context);

}  // namespace rastrum::gl
