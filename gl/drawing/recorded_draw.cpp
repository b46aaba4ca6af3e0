#include "gl/drawing/recorded_draw.h"

#include "gl/drawing/vertex_sources.h"

namespace rastrum::gl {
namespace {

glsl::Bindings gatherBindings(const Context& context, const Executable& executable,
                              const BoundTextures& textures, DrawResources& resources) {
  const auto& declared = executable.program->interface().blocks;
  const auto blocks = resources.allocate<std::span<const std::byte>>(declared.size());
  for (size_t index = 0; index < blocks.size(); ++index) {
    const BufferRange& range = context.buffers.uniformRanges[executable.blockBindings[index]];
    const std::span<const std::byte> bytes = range.bytes();
    blocks[index] = bytes.empty()
                        ? bytes
                        : resources.keep(*range.buffer,
                                         bytes.first(std::min<size_t>(bytes.size(), declared[index].bytes)));
  }

  const auto samplers = resources.allocate<glsl::SamplerBinding>(textures.list.size());
  for (size_t index = 0; index < samplers.size(); ++index) {
    const auto& [binding, storage, isAttached] = textures.list[index];
    samplers[index] = binding;
    if (storage) resources.hold(storage, storage->bytes);
  }
  return {resources.copy<std::byte>(executable.uniforms), blocks, samplers, context.fixed.depthRange};
}

}  // namespace

BoundTextures::BoundTextures(Context& context, const Executable& executable) {
  list.reserve(executable.samplerUnits.size());
  for (size_t index = 0; index < executable.samplerUnits.size(); ++index)
    list.push_back(executable.samplerTypes[index].sampler
                       ? bindTexture(context, executable.samplerUnits[index], executable.samplerTypes[index])
                       : BoundTexture());
}

bool RecordedDraw::gather(Context& context, const DrawCall& given, const BoundTextures& textures,
                          DrawResources& resources) {
  const Executable& executable = *context.programs.executable;
  call = given;
  program = executable.program.get();
  restart = restartIndex(context.fixed, call);

  const auto skip = [&](std::string_view reason) {
    context.debug.warn(fmt::format("a draw of {} vertices is skipped: {}", call.count, reason));
    return false;
  };
  VertexRange range{call.first, call.first + call.count - 1, call.instances};
  if (call.indexSize != 0) {
    const std::optional<ScannedIndices> scanned = gatherIndices(*context.vertices.array, call, resources);
    if (!scanned) return skip("its indices are not all within a buffer");
    indices = scanned->indices;
    range = rangeOf(*scanned, restart, call);
    if (range.lowest > range.highest) return false;
    if (int64_t{range.lowest} + call.baseVertex < 0 || int64_t{range.highest} + call.baseVertex > UINT32_MAX)
      return skip(fmt::format("its base vertex, {}, takes it outside the arrays", call.baseVertex));
    range.lowest += call.baseVertex;
    range.highest += call.baseVertex;
  }
  if (range.highest >= kMaxVerticesDrawn)
    return skip(fmt::format("vertex {} is past GL_MAX_ELEMENT_INDEX", range.highest));
  const auto gathered = gatherAttributes(context.vertices, program->interface(), range, resources);
  if (!gathered)
    return skip(fmt::format("an attribute's buffer ends before vertex {} or instance {}", range.highest,
                            call.instances - 1));
  attributes = *gathered;
  const uint64_t vertices = uint64_t{std::max(range.highest - range.lowest + 1, call.count)} * call.instances;
  require(vertices <= kMaxVerticesDrawn, GL_OUT_OF_MEMORY, "the draw has {} vertices; the limit is {}",
          vertices, kMaxVerticesDrawn);

  resources.hold(executable.program);
  bindings = gatherBindings(context, executable, textures, resources);
  return true;
}

void RecordedDraw::addTo(Frame& frame) const {
  static thread_local Geometry geometry;  // Most of it is attributes that no draw uses.
  geometry.topology = call.topology;
  std::ranges::copy(attributes, geometry.attributes.begin());
  geometry.indices = indices;
  geometry.first = call.first;
  geometry.count = call.count;
  geometry.baseVertex = call.baseVertex;
  geometry.primitiveRestart = restart.has_value();
  geometry.restartIndex = restart;
  geometry.instanceCount = call.instances;
  frame.record(geometry, program->bind(frame, bindings), state);
}

void requireInputsUnmapped(const Context& context, const Executable& executable, const DrawCall& call) {
  const VertexArray& arrays = *context.vertices.array;
  if (call.indexSize != 0) requireUnmapped(arrays.indices.get());
  for (const int location : executable.program->interface().locationOfSlot)
    if (const AttributeArray& array = arrays.attributes[location]; array.isEnabled)
      requireUnmapped(array.buffer.get());
  for (const int binding : executable.blockBindings)
    requireUnmapped(context.buffers.uniformRanges[binding].buffer.get());
}

}  // namespace rastrum::gl
