// One draw call, with all that it reads as of that moment.
#pragma once

#include <memory_resource>
#include <vector>

#include "gl/core/context.h"
#include "gl/drawing/draw_resources.h"

namespace rastrum::gl {

// The arguments of any glDraw*, once they have been checked.
struct DrawCall {
  Topology topology;
  uint32_t first, count, instances;
  int indexSize = 0;  // 0 if it has no indices.
  const void* indices = nullptr;
  int32_t baseVertex = 0;
};

// One for each of a program's samplers.
struct BoundTextures {
  BoundTextures(Context& context, const Executable& executable);

  alignas(BoundTexture) std::array<std::byte, kTextureUnits * sizeof(BoundTexture)> room;
  std::pmr::monotonic_buffer_resource memory{room.data(), room.size()};
  std::pmr::vector<BoundTexture> list{&memory};
};

struct RecordedDraw {
  // Takes the program, its uniforms and its vertices from the context, and keeps them in `resources`. Returns
  // false if an index or a vertex lies outside its buffer: such a draw is skipped.
  bool gather(Context& context, const DrawCall& given, const BoundTextures& textures,
              DrawResources& resources);

  void addTo(Frame& frame) const;

  DrawCall call;
  const glsl::Program* program;
  glsl::Bindings bindings;
  std::span<const Attribute> attributes;
  Indices indices;
  std::optional<uint32_t> restart;
  DrawState state;
};

// Throws GL_INVALID_OPERATION if the draw would read a buffer that is mapped.
void requireInputsUnmapped(const Context& context, const Executable& executable, const DrawCall& call);

}  // namespace rastrum::gl
