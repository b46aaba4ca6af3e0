// A program's attributes, captured varyings and fragment outputs (sections 2.12.5, 2.12.8 and 3.9.2).
#include "gl/programs/chapters.h"
#include "gl/programs/program_objects.h"
#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

GLint locationNamed(const std::vector<glsl::LocatedVariable>& variables, const GLchar* name) {
  const auto found = findElement(variables, givenText(name));
  if (!found) return -1;
  const glsl::LocatedVariable& variable = variables[found->variable];
  return variable.location < 0 ? -1 : variable.location + found->element * variable.type.columns;
}

void BindAttribLocation(Context& context, GLuint programName, GLuint location, const GLchar* name) {
  const auto program = programNamed(context, programName);
  require(location < kMaxAttributes, GL_INVALID_VALUE, "there is no attribute {}: the last is {}", location,
          kMaxAttributes - 1);
  require(!givenText(name).starts_with("gl_"), GL_INVALID_OPERATION, "the name `{}` is reserved", name);
  program->options.attributeLocations[name] = int(location);
}

GLint GetAttribLocation(Context& context, GLuint program, const GLchar* name) {
  return locationNamed(programNamed(context, program)->linked().program->interface().attributes, name);
}

void GetActiveAttrib(Context& context, GLuint program, GLuint index, GLsizei capacity, GLsizei* length,
                     GLint* size, GLenum* type, GLchar* name) {
  const auto& attribute =
      activeAt(programNamed(context, program)->interface().attributes, index, "attribute");
  describeVariable(attribute, attribute.name, capacity, length, size, type, name);
}

GLint GetFragDataLocation(Context& context, GLuint program, const GLchar* name) {
  const auto& outputs = programNamed(context, program)->linked().program->interface().outputs;
  return givenText(name).starts_with("gl_") ? -1 : locationNamed(outputs, name);
}

void BindFragDataLocationIndexed(Context& context, GLuint programName, GLuint location, GLuint index,
                                 const GLchar* name) {
  const auto program = programNamed(context, programName);
  require(index <= 1, GL_INVALID_VALUE, "the index, {}, is neither 0 nor 1", index);
  const GLuint count = index == 0 ? kMaxColorAttachments : 1;
  require(location < count, GL_INVALID_VALUE, "there is no colour {} of index {}: the last is {}", location,
          index, count - 1);
  require(!givenText(name).starts_with("gl_"), GL_INVALID_OPERATION, "the name `{}` is reserved", name);
  program->options.outputLocations[name] = {int(location), int(index)};
}

void BindFragDataLocation(Context& context, GLuint program, GLuint location, const GLchar* name) {
  BindFragDataLocationIndexed(context, program, location, 0, name);
}

GLint GetFragDataIndex(Context& context, GLuint program, const GLchar* name) {
  const auto& outputs = programNamed(context, program)->linked().program->interface().outputs;
  const auto found = findElement(outputs, givenText(name));
  return found && !givenText(name).starts_with("gl_") ? outputs[found->variable].index : -1;
}

void TransformFeedbackVaryings(Context& context, GLuint programName, GLsizei count,
                               const GLchar* const* names, GLenum mode) {
  const auto program = programNamed(context, programName);
  if (mode != GL_INTERLEAVED_ATTRIBS && mode != GL_SEPARATE_ATTRIBS) refuseEnum("buffer mode", mode);
  require(count >= 0, GL_INVALID_VALUE, "the count, {}, is negative", count);
  require(mode != GL_SEPARATE_ATTRIBS || count <= kMaxCaptureBuffers, GL_INVALID_VALUE,
          "{} varyings cannot each have a buffer: there are {}", count, kMaxCaptureBuffers);
  std::vector<std::string> captured(count);
  std::transform(names, names + count, captured.begin(), givenText);
  program->options.captured = std::move(captured);
  program->captureMode = mode;
}

void GetTransformFeedbackVarying(Context& context, GLuint program, GLuint index, GLsizei capacity,
                                 GLsizei* length, GLsizei* size, GLenum* type, GLchar* name) {
  const auto& varying =
      activeAt(programNamed(context, program)->interface().captured, index, "captured varying");
  describeVariable(varying, varying.name, capacity, length, size, type, name);
}

std::optional<StateValue> captureLimits(Context&, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS:
    case GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS: return kMaxCapturedComponents;
    case GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS: return kMaxCaptureBuffers;
    default: return std::nullopt;
  }
}

const EntryPoint kVariableCalls[] = {RASTRUM_CALL(BindAttribLocation),
                                     RASTRUM_CALL_OR(GetAttribLocation, -1),
                                     RASTRUM_CALL(GetActiveAttrib),
                                     RASTRUM_CALL_OR(GetFragDataLocation, -1),
                                     RASTRUM_DESKTOP_CALL(BindFragDataLocation),
                                     RASTRUM_DESKTOP_CALL(BindFragDataLocationIndexed),
                                     RASTRUM_DESKTOP_CALL_OR(GetFragDataIndex, -1),
                                     RASTRUM_CALL(TransformFeedbackVaryings),
                                     RASTRUM_CALL(GetTransformFeedbackVarying)};

}  // namespace

const Chapter kInputsAndOutputs{kVariableCalls, captureLimits};

}  // namespace rastrum::gl
