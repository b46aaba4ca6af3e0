// What shader and program objects hold, and how long they live (sections 2.12.1, 2.12.3 and D.1.3).
#pragma once

#include <optional>
#include <string>

#include "gl/core/context.h"

namespace rastrum::gl {

struct ShaderObject : ShaderOrProgram {
  GLenum type = GL_NONE;
  std::string source;
  std::string compiledSource;  // As it was at the last glCompileShader.
  std::optional<glsl::Shader> compiled;

  bool isCompiled() const { return compiled && compiled->isValid(); }
  std::string_view log() const { return compiled ? compiled->log() : std::string_view(); }
};

struct ProgramObject : ShaderOrProgram {
  // For the next link.
  std::vector<std::shared_ptr<ShaderObject>> shaders;
  glsl::LinkOptions options;
  GLenum captureMode = GL_INTERLEAVED_ATTRIBS;
  bool wantsBinary = false;

  std::shared_ptr<Executable> executable;  // Null unless the last link succeeded.
  bool isValidated = false;
  std::string log;

  // Empty unless it is linked.
  const glsl::Interface& interface() const;
  // Throws GL_INVALID_OPERATION unless it is linked.
  Executable& linked() const;
};

// These throw GL_INVALID_VALUE for a name of nothing, and GL_INVALID_OPERATION for one of the other kind.
std::shared_ptr<ShaderObject> shaderNamed(Context& context, GLuint name);
std::shared_ptr<ProgramObject> programNamed(Context& context, GLuint name);

template <class T>
T& createShaderOrProgram(Context& context) {
  GLuint name = 0;
  context.shared->shadersAndPrograms.generate(1, &name);
  return static_cast<T&>(*context.shared->shadersAndPrograms.findOrMake<T>(name));
}

// Unlike other objects, these keep their names after glDelete* until their last use ends. The caller holds
// a reference to the object.
void markDeleted(ShareGroup& group, ShaderOrProgram& object);
void endUse(ShareGroup& group, ShaderOrProgram& object);

}  // namespace rastrum::gl
