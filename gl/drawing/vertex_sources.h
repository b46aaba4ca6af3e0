// From OpenGL's vertex arrays to the pipeline's indices and attributes. Each function gives none where the
// draw would read outside a buffer.
#pragma once

#include <optional>

#include "gl/drawing/recorded_draw.h"

namespace rastrum::gl {

// No draw takes more vertices than this, in all its instances: more would keep the process busy for minutes.
constexpr uint32_t kMaxVerticesDrawn = 1 << 28;

struct VertexRange {
  uint32_t lowest, highest, instances;
};

std::optional<ScannedIndices> gatherIndices(const VertexArray& arrays, const DrawCall& call,
                                            DrawResources& resources);

std::optional<std::span<const Attribute>> gatherAttributes(const VertexState& state,
                                                           const glsl::Interface& program,
                                                           const VertexRange& range,
                                                           DrawResources& resources);

}  // namespace rastrum::gl
