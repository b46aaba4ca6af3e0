#include "gl/programs/executable.h"

#include "gl/programs/variables.h"

namespace rastrum::gl {
namespace {

std::vector<glsl::Shader> compiledShaders(const ProgramObject& program) {
  std::vector<glsl::Shader> shaders;
  for (const auto& shader : program.shaders) {
    if (!shader->isCompiled())
      throw Error("the {} shader, {}, has not been compiled with success\n{}",
                  shader->type == GL_VERTEX_SHADER     ? "vertex"
                  : shader->type == GL_FRAGMENT_SHADER ? "fragment"
                                                       : "geometry",
                  shader->name, shader->log());
    shaders.push_back(*shader->compiled);
  }
  return shaders;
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

int checkedBinding(std::string_view name, int binding, int count) {
  if (binding >= count) throw Error("`{}` has binding {}, and the last is {}", name, binding, count - 1);
  return binding;
}

// The elements of an array get locations that follow each other, which many programs count on.
void locateUniform(Executable& executable, const glsl::Uniform& uniform) {
  std::vector<UniformLocation>& locations = executable.locations;
  const size_t first = uniform.location >= 0 ? uniform.location : locations.size();
  executable.locationOfUniform.push_back(uniform.block < 0 ? GLint(first) : -1);
  if (uniform.block >= 0) return;
  locations.resize(std::max(locations.size(), first + elementCount(uniform)));
  const glsl::Type& type = uniform.type;
  const int stride = type.sampler ? 1 : type.columns * type.rows * int(sizeof(float));
  for (int element = 0; element < elementCount(uniform); ++element) {
    const int offset = uniform.offset + element * stride;
    if (locations[first + element].isActive)
      throw Error("uniform `{}` at location {} overlaps another", uniform.name, first);
    locations[first + element] = {type, offset, uniform.arraySize - element, true};
    if (!type.sampler) continue;
    executable.samplerTypes[offset] = type;
    if (uniform.binding >= 0)
      executable.samplerUnits[offset] =
          checkedBinding(uniform.name, uniform.binding + element, kTextureUnits);
  }
}

}  // namespace

std::shared_ptr<Executable> linkExecutable(const ProgramObject& program) {
  auto executable = std::make_shared<Executable>();
  executable->program = std::make_shared<glsl::Program>(compiledShaders(program), program.options);

  const glsl::Interface& interface = executable->program->interface();
  checkCapturedSize(interface, program.captureMode);
  executable->captureMode = program.captureMode;
  const auto initial = std::as_bytes(std::span(interface.initialUniforms));
  executable->uniforms.assign(initial.begin(), initial.end());
  executable->locations.resize(interface.reservedLocations);
  executable->samplerUnits.resize(interface.samplerCount);
  executable->samplerTypes.resize(interface.samplerCount);
  for (const glsl::UniformBlock& block : interface.blocks)
    executable->blockBindings.push_back(checkedBinding(block.name, block.binding, kMaxUniformBufferBindings));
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
