// Finding a program's uniforms and uniform blocks, and where their bytes lie (section 2.12.6).
#include "gl/programs/chapters.h"
#include "gl/programs/program_objects.h"
#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

GLint GetUniformLocation(Context& context, GLuint program, const GLchar* name) {
  const Executable& executable = programNamed(context, program)->linked();
  const auto found = findElement(executable.program->interface().uniforms, givenText(name));
  if (!found || givenText(name).starts_with("gl_")) return -1;
  const GLint first = executable.locationOfUniform[found->variable];
  return first < 0 ? -1 : first + found->element;
}

void GetUniformIndices(Context& context, GLuint program, GLsizei count, const GLchar* const* names,
                       GLuint* indices) {
  const auto& uniforms = programNamed(context, program)->interface().uniforms;
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  for (GLsizei i = 0; i < count; ++i) {
    const auto found = findElement(uniforms, givenText(names[i]));
    indices[i] = found && found->element == 0 ? found->variable : GL_INVALID_INDEX;
  }
}

void GetActiveUniform(Context& context, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                      GLint* size, GLenum* type, GLchar* name) {
  const auto& uniform = activeAt(programNamed(context, program)->interface().uniforms, index, "uniform");
  describeVariable(uniform, listedName(uniform), capacity, length, size, type, name);
}

void GetActiveUniformName(Context& context, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                          GLchar* name) {
  GetActiveUniform(context, program, index, capacity, length, nullptr, nullptr, name);
}

GLint uniformParameter(const glsl::Uniform& uniform, GLenum parameter) {
  const bool isInBlock = uniform.block >= 0;
  switch (parameter) {
    case GL_UNIFORM_TYPE: return GLint(typeEnum(uniform.type));
    case GL_UNIFORM_SIZE: return elementCount(uniform);
    case GL_UNIFORM_NAME_LENGTH: return storedLength(listedName(uniform));
    case GL_UNIFORM_BLOCK_INDEX: return uniform.block;
    case GL_UNIFORM_OFFSET: return isInBlock ? uniform.offset : -1;
    case GL_UNIFORM_ARRAY_STRIDE: return isInBlock ? uniform.arrayStride : -1;
    case GL_UNIFORM_MATRIX_STRIDE: return isInBlock ? uniform.matrixStride : -1;
    case GL_UNIFORM_IS_ROW_MAJOR: return uniform.isRowMajor;
    default: refuseEnum("parameter of a uniform", parameter);
  }
}

void GetActiveUniformsiv(Context& context, GLuint program, GLsizei count, const GLuint* indices,
                         GLenum parameter, GLint* out) {
  const auto& uniforms = programNamed(context, program)->interface().uniforms;
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  std::vector<GLint> answers(count);  // Nothing is written if any index is wrong.
  for (GLsizei i = 0; i < count; ++i)
    answers[i] = uniformParameter(activeAt(uniforms, indices[i], "uniform"), parameter);
  std::ranges::copy(answers, out);
}

const glsl::UniformBlock& blockAt(const ProgramObject& program, GLuint index) {
  return activeAt(program.interface().blocks, index, "uniform block");
}

GLuint GetUniformBlockIndex(Context& context, GLuint program, const GLchar* name) {
  const auto& blocks = programNamed(context, program)->interface().blocks;
  const std::string whole(givenText(name)), firstElement = whole + "[0]";
  for (GLuint i = 0; i < blocks.size(); ++i)
    if (blocks[i].name == whole || blocks[i].name == firstElement) return i;
  return GL_INVALID_INDEX;
}

void GetActiveUniformBlockName(Context& context, GLuint program, GLuint index, GLsizei capacity,
                               GLsizei* length, GLchar* name) {
  copyText(blockAt(*programNamed(context, program), index).name, capacity, length, name);
}

void GetActiveUniformBlockiv(Context& context, GLuint programName, GLuint index, GLenum parameter,
                             GLint* out) {
  const auto program = programNamed(context, programName);
  const glsl::UniformBlock& block = blockAt(*program, index);
  switch (parameter) {
    case GL_UNIFORM_BLOCK_BINDING: *out = program->executable->blockBindings[index]; break;
    case GL_UNIFORM_BLOCK_DATA_SIZE: *out = block.bytes; break;
    case GL_UNIFORM_BLOCK_NAME_LENGTH: *out = storedLength(block.name); break;
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS: *out = GLint(block.uniforms.size()); break;
    case GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES: std::ranges::copy(block.uniforms, out); break;
    case GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER: *out = block.inVertexStage; break;
    case GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER: *out = block.inFragmentStage; break;
    default:
      if (parameter != GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER || !context.isDesktop())
        refuseEnum("parameter of a uniform block", parameter);
      *out = block.inGeometryStage;
  }
}

void UniformBlockBinding(Context& context, GLuint programName, GLuint index, GLuint binding) {
  const auto program = programNamed(context, programName);
  blockAt(*program, index);
  require(binding < uniformBufferBindingCount(context), GL_INVALID_VALUE,
          "there is no uniform buffer binding {}: the last is {}", binding,
          uniformBufferBindingCount(context) - 1);
  program->executable->blockBindings[index] = int(binding);
}

const EntryPoint kUniformQueryCalls[] = {
    RASTRUM_CALL_OR(GetUniformLocation, -1), RASTRUM_CALL(GetUniformIndices),
    RASTRUM_CALL(GetActiveUniform),          RASTRUM_DESKTOP_CALL(GetActiveUniformName),
    RASTRUM_CALL(GetActiveUniformsiv),       RASTRUM_CALL_OR(GetUniformBlockIndex, GL_INVALID_INDEX),
    RASTRUM_CALL(GetActiveUniformBlockName), RASTRUM_CALL(GetActiveUniformBlockiv),
    RASTRUM_CALL(UniformBlockBinding)};

}  // namespace

const Chapter kUniformQueries{kUniformQueryCalls};

}  // namespace rastrum::gl
