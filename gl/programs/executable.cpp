#include "gl/programs/executable.h"

#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

const glsl::Shader& compiledStage(const ProgramObject& program, GLenum type, std::string_view stage) {
  const auto found = std::ranges::find(program.shaders, type, &ShaderObject::type);
  if (found == program.shaders.end()) throw Error("no {} shader is attached", stage);
  const ShaderObject& shader = **found;
  if (!shader.isCompiled())
    throw Error("the {} shader, {}, has not been compiled with success\n{}", stage, shader.name,
                shader.log());
  return *shader.compiled;
}

// In separate mode each buffer has this limit to itself.
void checkCapturedSize(const glsl::Interface& interface, GLenum mode) {
  int components = 0;
  for (const glsl::CapturedVarying& varying : interface.captured) {
    if (mode == GL_SEPARATE_ATTRIBS) components = 0;
    components += varying.scalars();
    if (components > kMaxCapturedComponents)
      throw Error(
          "with `{}`, transform feedback would write {} components of each vertex to one buffer; the "
          "limit is {}",
          varying.name, components, kMaxCapturedComponents);
  }
}

// The elements of an array get locations that follow each other, which many programs count on.
void locateUniform(Executable& executable, const glsl::Uniform& uniform) {
  executable.locationOfUniform.push_back(uniform.block < 0 ? GLint(executable.locations.size()) : -1);
  if (uniform.block >= 0) return;
  const glsl::Type& type = uniform.type;
  const int stride = type.sampler ? 1 : type.columns * type.rows * int(sizeof(float));
  for (int element = 0; element < elementCount(uniform); ++element) {
    const int offset = uniform.offset + element * stride;
    executable.locations.push_back({type, offset, uniform.arraySize - element});
    if (type.sampler) executable.samplerTypes[offset] = type;
  }
}

}  // namespace

std::shared_ptr<Executable> linkExecutable(const ProgramObject& program) {
  const glsl::Shader& vertex = compiledStage(program, GL_VERTEX_SHADER, "vertex");
  const glsl::Shader& fragment = compiledStage(program, GL_FRAGMENT_SHADER, "fragment");
  auto executable = std::make_shared<Executable>();
  executable->program = std::make_shared<glsl::Program>(vertex, fragment, program.options);

  const glsl::Interface& interface = executable->program->interface();
  checkCapturedSize(interface, program.captureMode);
  executable->captureMode = program.captureMode;
  executable->uniforms.resize(interface.uniformBytes);
  executable->samplerUnits.resize(interface.samplerCount);
  executable->samplerTypes.resize(interface.samplerCount);
  executable->blockBindings.resize(interface.blocks.size());
  for (const glsl::Uniform& uniform : interface.uniforms) locateUniform(*executable, uniform);
  executable->contestedUnit = findContestedUnit(*executable);
  return executable;
}

std::optional<int> findContestedUnit(const Executable& executable) {
  std::array<const glsl::Type*, kTextureUnits> typeOfUnit{};
  for (size_t i = 0; i < executable.samplerUnits.size(); ++i) {
    if (!executable.samplerTypes[i].sampler) continue;
    const int unit = executable.samplerUnits[i];
    if (typeOfUnit[unit] != nullptr && *typeOfUnit[unit] != executable.samplerTypes[i]) return unit;
    typeOfUnit[unit] = &executable.samplerTypes[i];
  }
  return std::nullopt;
}

void validateExecutable(const Executable& executable) {
  require(!executable.contestedUnit, GL_INVALID_OPERATION, "samplers of two types are set to texture unit {}",
          executable.contestedUnit.value_or(0));
}

const Executable* executableToDraw(Context& context) {
  const Executable* executable = context.programs.executable.get();
  if (executable != nullptr) validateExecutable(*executable);
  return executable;
}

}  // namespace rastrum::gl
