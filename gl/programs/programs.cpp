// Program objects (sections 2.12.3, 2.12.4 and 6.1.12).
#include <functional>
#include <utility>

#include "gl/capturing/capturer.h"
#include "gl/programs/chapters.h"
#include "gl/programs/executable.h"
#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

GLuint CreateProgram(Context& context) { return createShaderOrProgram<ProgramObject>(context).name; }

void DeleteProgram(Context& context, GLuint name) {
  if (name != 0) markDeleted(*context.shared, *programNamed(context, name));
}

GLboolean IsProgram(Context& context, GLuint name) {
  return std::dynamic_pointer_cast<ProgramObject>(context.shared->shadersAndPrograms.find(name)) != nullptr;
}

void AttachShader(Context& context, GLuint programName, GLuint shaderName) {
  const auto program = programNamed(context, programName);
  const auto shader = shaderNamed(context, shaderName);
  for (const auto& attached : program->shaders)
    require(context.isDesktop() ? attached != shader : attached->type != shader->type, GL_INVALID_OPERATION,
            "program {} already has shader {} for that stage", programName, attached->name);
  program->shaders.push_back(shader);
  ++shader->uses;
}

void DetachShader(Context& context, GLuint programName, GLuint shaderName) {
  const auto program = programNamed(context, programName);
  const auto shader = shaderNamed(context, shaderName);
  require(std::erase(program->shaders, shader) > 0, GL_INVALID_OPERATION,
          "shader {} is not attached to program {}", shaderName, programName);
  endUse(*context.shared, *shader);
}

void GetAttachedShaders(Context& context, GLuint name, GLsizei capacity, GLsizei* count, GLuint* names) {
  const auto program = programNamed(context, name);
  require(capacity >= 0, GL_INVALID_VALUE, "the size of the array, {}, is negative", capacity);
  const GLsizei written = std::min(capacity, GLsizei(program->shaders.size()));
  for (GLsizei i = 0; i < written; ++i) names[i] = program->shaders[i]->name;
  if (count != nullptr) *count = written;
}

// If it fails, a context that uses the program goes on with what it had.
void LinkProgram(Context& context, GLuint name) {
  const auto program = programNamed(context, name);
  require(!isUsedByTransformFeedback(context, *program), GL_INVALID_OPERATION,
          "transform feedback is using program {}", name);
  try {
    program->executable = linkExecutable(*program);
    program->log.clear();
    if (context.programs.current == program) context.programs.executable = program->executable;
  } catch (const Error& error) {
    program->log = error.what();
    program->executable = nullptr;
  }
  program->isValidated = false;
  if (Capturer::instance != nullptr) Capturer::instance->linked(context, *program);
}

void UseProgram(Context& context, GLuint name) {
  require(!isCapturing(context), GL_INVALID_OPERATION, "transform feedback is active and not paused");
  std::shared_ptr<ProgramObject> program;
  if (name != 0) {
    program = programNamed(context, name);
    program->linked();
    ++program->uses;
  }
  ProgramState& state = context.programs;
  state.owner = context.shared.get();
  state.executable = program ? program->executable : nullptr;
  if (const auto previous = std::exchange(state.current, std::move(program))) endUse(*state.owner, *previous);
}

void ValidateProgram(Context& context, GLuint name) {
  const auto program = programNamed(context, name);
  try {
    validateExecutable(program->linked());
    program->log.clear();
    program->isValidated = true;
  } catch (const CallError& error) {
    if (program->executable || program->log.empty()) program->log = error.what();  // The linker's says more.
    program->isValidated = false;
  }
}

template <class T, class NameOf>
GLint longestName(const std::vector<T>& named, const NameOf& nameOf) {
  GLint longest = 0;
  for (const T& one : named) longest = std::max(longest, storedLength(std::invoke(nameOf, one)));
  return longest;
}

GLint geometryParameter(const ProgramObject& program, GLenum parameter) {
  const std::optional<glsl::GeometryLayout>& layout = program.linked().program->interface().geometry;
  require(layout.has_value(), GL_INVALID_OPERATION, "program {} has no geometry shader", program.name);
  if (parameter == GL_GEOMETRY_VERTICES_OUT) return layout->maxVertices;
  return GLint(parameter == GL_GEOMETRY_INPUT_TYPE ? layout->input : layout->output);
}

GLint programParameter(const ProgramObject& program, GLenum parameter) {
  const glsl::Interface& active = program.interface();
  switch (parameter) {
    case GL_DELETE_STATUS: return program.isDeleted;
    case GL_LINK_STATUS: return program.executable != nullptr;
    case GL_VALIDATE_STATUS: return program.isValidated;
    case GL_INFO_LOG_LENGTH: return storedLength(program.log);
    case GL_ATTACHED_SHADERS: return GLint(program.shaders.size());
    case GL_ACTIVE_ATTRIBUTES: return GLint(active.attributes.size());
    case GL_ACTIVE_ATTRIBUTE_MAX_LENGTH: return longestName(active.attributes, &glsl::Variable::name);
    case GL_ACTIVE_UNIFORMS: return GLint(active.uniforms.size());
    case GL_ACTIVE_UNIFORM_MAX_LENGTH: return longestName(active.uniforms, listedName);
    case GL_ACTIVE_UNIFORM_BLOCKS: return GLint(active.blocks.size());
    case GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH:
      return longestName(active.blocks, &glsl::UniformBlock::name);
    case GL_TRANSFORM_FEEDBACK_VARYINGS: return GLint(active.captured.size());
    case GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH: return longestName(active.captured, &glsl::Variable::name);
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
      return GLint(program.executable ? program.executable->captureMode : program.captureMode);
    case GL_PROGRAM_BINARY_RETRIEVABLE_HINT: return program.wantsBinary;
    case GL_PROGRAM_BINARY_LENGTH: return 0;
    default: refuseEnum("parameter of a program", parameter);
  }
}

void GetProgramiv(Context& context, GLuint name, GLenum parameter, GLint* out) {
  const bool isOfGeometry =
      context.isDesktop() && parameter >= GL_GEOMETRY_VERTICES_OUT && parameter <= GL_GEOMETRY_OUTPUT_TYPE;
  *out = (isOfGeometry ? geometryParameter : programParameter)(*programNamed(context, name), parameter);
}

void GetProgramInfoLog(Context& context, GLuint name, GLsizei capacity, GLsizei* length, GLchar* out) {
  copyText(programNamed(context, name)->log, capacity, length, out);
}

void ProgramParameteri(Context& context, GLuint name, GLenum parameter, GLint value) {
  const auto program = programNamed(context, name);
  if (parameter != GL_PROGRAM_BINARY_RETRIEVABLE_HINT)
    refuseEnum("parameter of a program that can be set", parameter);
  require(value == GL_FALSE || value == GL_TRUE, GL_INVALID_VALUE, "{} is neither GL_FALSE nor GL_TRUE",
          value);
  program->wantsBinary = value == GL_TRUE;
}

void GetProgramBinary(Context& context, GLuint name, GLsizei, GLsizei*, GLenum*, void*) {
  programNamed(context, name);
  throw CallError(GL_INVALID_OPERATION, "there is no format of program binaries");
}

void ProgramBinary(Context& context, GLuint name, GLenum format, const void*, GLsizei) {
  programNamed(context, name);
  refuseEnum("format of program binaries", format);
}

std::optional<StateValue> programState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_CURRENT_PROGRAM: return nameOf(context.programs.current.get());
    case GL_NUM_PROGRAM_BINARY_FORMATS: return 0;
    case GL_PROGRAM_BINARY_FORMATS: return std::vector<double>();
    default: return std::nullopt;
  }
}

const EntryPoint kProgramCalls[] = {
    RASTRUM_CALL(CreateProgram),    RASTRUM_CALL(DeleteProgram),     RASTRUM_CALL(IsProgram),
    RASTRUM_CALL(AttachShader),     RASTRUM_CALL(DetachShader),      RASTRUM_CALL(GetAttachedShaders),
    RASTRUM_CALL(LinkProgram),      RASTRUM_CALL(UseProgram),        RASTRUM_CALL(ValidateProgram),
    RASTRUM_CALL(GetProgramiv),     RASTRUM_CALL(GetProgramInfoLog), RASTRUM_CALL(ProgramParameteri),
    RASTRUM_CALL(GetProgramBinary), RASTRUM_CALL(ProgramBinary)};

}  // namespace

const Chapter kPrograms{kProgramCalls, programState};

}  // namespace rastrum::gl
