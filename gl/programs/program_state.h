// Shader and program objects, which share one set of names (section 2.12).
#pragma once

#include <memory>
#include <vector>

#include "gl/core/objects.h"
#include "glsl/program.h"

namespace rastrum::capture {
struct ProgramRecord;
}

namespace rastrum::gl {

struct Context;
struct ShareGroup;

// The most that transform feedback may write of each vertex to one buffer.
constexpr int kMaxCapturedComponents = kMaxVaryingFloats;

struct ShaderOrProgram : Object {
  virtual ~ShaderOrProgram() = default;

  int uses = 0;  // The programs that a shader is attached to, or the contexts in which a program is in use.
  bool isDeleted = false;
};

// One element of a loose uniform, with all that glUniform* needs to know of it.
struct UniformLocation {
  glsl::Type type;
  int offset = 0;         // In Executable::uniforms, or for a sampler in Executable::samplerUnits.
  int elementsLeft = 0;   // From this one to the end of its array; 0 if it is in none.
  bool isActive = false;  // The source may give a location to one that is not.
  bool wasSet = false;    // By a call that named this element.
};

// The result of one successful link, with the values that its uniforms have now.
struct Executable {
  std::shared_ptr<const glsl::Program> program;
  std::vector<std::byte> uniforms;
  std::vector<int> samplerUnits;         // For each of glsl::Bindings::samplers.
  std::vector<glsl::Type> samplerTypes;  // Likewise. One that is not active has no `sampler`.
  std::vector<int> blockBindings;        // For each block, its place in BufferBindings::uniformRanges.
  GLenum captureMode = GL_INTERLEAVED_ATTRIBS;

  std::vector<UniformLocation> locations;
  std::vector<GLint> locationOfUniform;  // For each of glsl::Interface::uniforms; -1 for those in blocks.
  std::optional<int> contestedUnit;      // One that samplers of two types are set to.

  std::shared_ptr<const capture::ProgramRecord> record;  // Its sources, if a frame may be captured.
};

struct ProgramState {
  ProgramState() = default;
  ProgramState(const ProgramState&) = delete;
  ProgramState& operator=(const ProgramState&) = delete;
  ~ProgramState();  // Ends the use of the program, which may be waiting for that to be deleted.

  ShareGroup* owner = nullptr;  // Of `current`.
  std::shared_ptr<ShaderOrProgram> current;
  std::shared_ptr<Executable> executable;  // That one's, as of its last link that succeeded.
};

// What a draw runs, or null if no program is in use. Throws GL_INVALID_OPERATION if samplers of two types
// share a unit.
const Executable* executableToDraw(Context& context);

}  // namespace rastrum::gl
