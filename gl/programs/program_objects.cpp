#include "gl/programs/program_objects.h"

#include <utility>

namespace rastrum::gl {
namespace {

template <class T>
std::shared_ptr<T> objectNamed(Context& context, GLuint name, std::string_view kind) {
  const auto object = context.shared->shadersAndPrograms.find(name);
  require(object != nullptr, GL_INVALID_VALUE, "there is no {} named {}", kind, name);
  auto typed = std::dynamic_pointer_cast<T>(object);
  require(typed != nullptr, GL_INVALID_OPERATION, "object {} is not a {}", name, kind);
  return typed;
}

void freeIfUnused(ShareGroup& group, ShaderOrProgram& object) {
  if (!object.isDeleted || object.uses > 0) return;
  group.shadersAndPrograms.remove(1, &object.name, [](const auto&) {});
  if (auto* program = dynamic_cast<ProgramObject*>(&object))
    for (const auto& shader : std::exchange(program->shaders, {})) endUse(group, *shader);
}

}  // namespace

const glsl::Interface& ProgramObject::interface() const {
  static const glsl::Interface kNothing;
  return executable ? executable->program->interface() : kNothing;
}

Executable& ProgramObject::linked() const {
  require(executable != nullptr, GL_INVALID_OPERATION, "program {} has not been linked with success", name);
  return *executable;
}

std::shared_ptr<ShaderObject> shaderNamed(Context& context, GLuint name) {
  return objectNamed<ShaderObject>(context, name, "shader");
}

std::shared_ptr<ProgramObject> programNamed(Context& context, GLuint name) {
  return objectNamed<ProgramObject>(context, name, "program");
}

void markDeleted(ShareGroup& group, ShaderOrProgram& object) {
  object.isDeleted = true;
  freeIfUnused(group, object);
}

void endUse(ShareGroup& group, ShaderOrProgram& object) {
  --object.uses;
  freeIfUnused(group, object);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a negative count makes the removal of names throw.
ProgramState::~ProgramState() {
  if (!current) return;
  const std::lock_guard lock(owner->mutex);
  endUse(*owner, *current);
}

}  // namespace rastrum::gl
