#include "gl/capturing/draw_records.h"

#include <fmt/ranges.h>

#include "gl/capturing/capturer.h"
#include "gl/drawing/vertex_sources.h"
#include "gl/programs/program_objects.h"

namespace rastrum::gl {
namespace {

std::vector<capture::NamedLocation> locationsOf(const std::vector<glsl::LocatedVariable>& variables) {
  std::vector<capture::NamedLocation> locations;
  for (const glsl::LocatedVariable& variable : variables)
    if (variable.location >= 0 && !variable.name.starts_with("gl_"))
      locations.push_back({variable.name, variable.location, variable.index});
  return locations;
}

// The debug groups that it is in, then its vertex array's label, then its program.
std::string labelOfDraw(const Context& context) {
  std::vector<std::string> parts;
  for (const DebugGroup& group : std::span(context.debug.groups).subspan(1))
    parts.push_back(group.message.text);
  if (const std::string& label = context.vertices.array->label; !label.empty()) parts.push_back(label);
  parts.push_back(titleOf(*context.programs.current, "program"));
  return fmt::to_string(fmt::join(parts, " / "));
}

capture::ArraySource sourceOf(const AttributeArray& array) {
  capture::ArraySource source{.stride = uint32_t(array.stride != 0 ? array.stride : array.elementSize),
                              .elementSize = uint32_t(array.elementSize)};
  if (!array.buffer) return source;
  source.buffer = titleOf(*array.buffer, "buffer");
  source.bufferSize = array.buffer->size();
  source.offset = reinterpret_cast<uintptr_t>(array.pointer);
  return source;
}

capture::AttributeRecord attributeRecord(const Attribute& attribute, const AttributeArray& array,
                                         uint32_t lowest, capture::Data& data) {
  capture::AttributeRecord record{
      .type = attribute.type(), .components = attribute.components(), .divisor = attribute.divisor()};
  if (attribute.isConstant()) {
    record.elements = data.add(std::as_bytes(std::span(&attribute.constantValue(), 1)));
    return record;
  }
  record.array = sourceOf(array);
  record.first = attribute.divisor() == 0 ? lowest : 0;
  std::vector<std::byte> packed;
  for (size_t index = record.first; index < attribute.count(); ++index)
    packed.insert(packed.end(), attribute.address(index), attribute.address(index) + attribute.elementSize());
  record.elements = data.add(packed);
  return record;
}

void addVertices(capture::DrawRecord& record, const Context& context, const RecordedDraw& draw,
                 capture::Data& data) {
  const DrawCall& call = draw.call;
  record.topology = call.topology;
  record.first = call.first;
  record.count = call.count;
  record.instances = call.instances;
  record.indexSize = call.indexSize;
  record.indices =
      data.add({static_cast<const std::byte*>(draw.indices.data()), draw.indices.count() * call.indexSize});
  record.baseVertex = call.baseVertex;
  record.restartIndex = draw.restart;

  const auto lowest = uint32_t(capture::vertexRangeOf(record, data).first);
  for (size_t slot = 0; slot < draw.attributes.size(); ++slot) {
    const int location = draw.program->interface().locationOfSlot[slot];
    record.attributes.push_back(
        attributeRecord(draw.attributes[slot], context.vertices.array->attributes[location], lowest, data));
    record.attributes.back().location = location;
  }
}

void addUniforms(capture::DrawRecord& record, const Executable& executable, const glsl::Bindings& bindings,
                 capture::Data& data) {
  const glsl::Interface& program = executable.program->interface();
  record.uniforms = data.add(bindings.uniforms);
  for (size_t index = 0; index < program.uniforms.size(); ++index) {
    const glsl::Uniform& uniform = program.uniforms[index];
    if (uniform.block >= 0 || uniform.binding >= 0) continue;
    const auto elements = std::span(executable.locations)
                              .subspan(executable.locationOfUniform[index], std::max(uniform.arraySize, 1));
    if (std::ranges::none_of(elements, &UniformLocation::wasSet))
      record.unsetUniforms.push_back(uniform.name);
  }
  for (size_t index = 0; index < program.blocks.size(); ++index)
    record.blocks.push_back({program.blocks[index].name, data.add(bindings.blocks[index])});
}

capture::TextureFault faultOf(const TextureObject& texture, const TextureUnit& unit) {
  using enum capture::TextureFault;
  const std::optional<LevelRange> levels = texture.levelRange();
  if (!levels) return texture.name == 0 ? Unbound : NoImage;
  if (!texture.isComplete({levels->base, levels->base})) return NoImage;
  const bool usesMipmaps = (unit.sampler ? unit.sampler->parameters : texture.parameters).usesMipmaps();
  return usesMipmaps && !texture.isComplete(*levels) ? NoMipLevels : Unsuitable;
}

capture::SamplerRecord samplerRecord(FrameBuilder& builder, Context& context, int unit,
                                     const glsl::Type& type, const BoundTexture& bound) {
  const TextureObject& texture = context.textures.bound(unit, targetReadBy(type));
  const glsl::SamplerBinding& binding = bound.binding;
  capture::SamplerRecord record{.unit = unit,
                                .bound = titleOf(texture, "texture"),
                                .sampling = binding.sampling,
                                .compare = binding.compare,
                                .swizzle = binding.swizzle,
                                .clampsReference = binding.clampsReference,
                                .bufferTexels = binding.bufferTexels,
                                .borderBits = std::bit_cast<glm::uvec4>(binding.borderColor)};
  if (binding.texture != nullptr) {
    record.texture = builder.addSampled(context.recorder, bound, record.bound);
  } else {
    record.fault = faultOf(texture, context.textures.units[unit]);
  }
  return record;
}

void addSamplers(capture::DrawRecord& record, FrameBuilder& builder, Context& context,
                 const BoundTextures& textures) {
  const Executable& executable = *context.programs.executable;
  std::set<size_t> targets;
  for (const glsl::Uniform& uniform : executable.program->interface().uniforms) {
    for (int element = 0; uniform.type.sampler && element < std::max(uniform.arraySize, 1); ++element) {
      const int index = uniform.offset + element;
      capture::SamplerRecord& sampler = record.samplers.emplace_back(samplerRecord(
          builder, context, executable.samplerUnits[index], uniform.type, textures.list[index]));
      sampler.name = uniform.name;
      sampler.element = element;
      targets.insert(targetReadBy(uniform.type).index());
    }
  }
  for (int unit = 0; unit < kTextureUnits; ++unit)
    for (const size_t target : targets)
      if (const auto& texture = context.textures.units[unit].textures[target];
          texture && std::ranges::count(record.samplers, unit, &capture::SamplerRecord::unit) == 0)
        record.idleTextures.push_back({unit, titleOf(*texture, "texture")});
}

// The driver only says that some buffer is too short.
void noteShortArrays(const Context& context, const DrawCall& call, DrawResources& resources) {
  int64_t highest = int64_t{call.first} + call.count - 1;
  if (call.indexSize != 0) {
    const std::optional<ScannedIndices> scanned = gatherIndices(*context.vertices.array, call, resources);
    highest = scanned ? int64_t{rangeOf(*scanned, restartIndex(context.fixed, call), call).highest} +
                            call.baseVertex
                      : -1;
  }
  for (const capture::NamedLocation& attribute : context.programs.executable->record->attributes) {
    const AttributeArray& array = context.vertices.array->attributes[attribute.location];
    const capture::ArraySource source = sourceOf(array);
    const uint64_t end = source.offset + highest * source.stride + source.elementSize;
    if (highest >= 0 && array.isEnabled && array.buffer && array.divisor == 0 && end > source.bufferSize)
      return noteForCapture(
          fmt::format("a draw is skipped: with a stride of {} bytes, attribute `{}` needs {} bytes to reach "
                      "vertex {}, but {} has {}. "
                      "Check the stride, the draw's count and the size given to glBufferData",
                      source.stride, attribute.name, end, highest, source.buffer, source.bufferSize));
  }
}

}  // namespace

capture::ProgramRecord programRecord(const Context& context, const ProgramObject& program) {
  const glsl::Interface& interface = program.interface();
  const auto [major, minor] = context.version();
  capture::ProgramRecord record{.glslVersion = 100 * major + 10 * minor,
                                .attributes = locationsOf(interface.attributes),
                                .outputs = locationsOf(interface.outputs)};
  for (const auto& shader : program.shaders)
    record.shaders.push_back({shader->type == GL_VERTEX_SHADER     ? glsl::Stage::Vertex
                              : shader->type == GL_FRAGMENT_SHADER ? glsl::Stage::Fragment
                                                                   : glsl::Stage::Geometry,
                              shader->compiledSource});
  for (const glsl::Uniform& uniform : interface.uniforms)
    if (uniform.block < 0 && !uniform.type.sampler)
      record.uniforms.push_back(
          {uniform.name, uint32_t(uniform.offset), uint32_t(uniform.scalars() * sizeof(float))});
  return record;
}

std::optional<capture::DrawRecord> drawRecord(FrameBuilder& builder, Context& context, const DrawCall& call,
                                              const BoundTextures& textures, const DrawState& state) {
  DrawResources resources;
  RecordedDraw draw;
  noteShortArrays(context, call, resources);
  if (!draw.gather(context, call, textures, resources)) return std::nullopt;

  const Executable& executable = *context.programs.executable;
  capture::DrawRecord record{
      .label = labelOfDraw(context),
      .program = builder.addProgram(executable.record, titleOf(*context.programs.current, "program")),
      .state = state,
      .attachments = {state.attachments.begin(), state.attachments.end()}};
  record.state.attachments = {};
  addVertices(record, context, draw, builder.data());
  addUniforms(record, executable, draw.bindings, builder.data());
  addSamplers(record, builder, context, textures);
  return record;
}

}  // namespace rastrum::gl
