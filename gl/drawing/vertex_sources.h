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

// The index that ends a strip, loop or fan, if the draw can have one.
std::optional<uint32_t> restartIndex(const FixedFunction& fixed, const DrawCall& call);

// Of the indices that are no restart. Without any, the lowest is above the highest.
VertexRange rangeOf(const ScannedIndices& scanned, std::optional<uint32_t> restart, const DrawCall& call);

std::optional<ScannedIndices> gatherIndices(const VertexArray& arrays, const DrawCall& call,
                                            DrawResources& resources);

std::optional<std::span<const Attribute>> gatherAttributes(const VertexState& state,
                                                           const glsl::Interface& program,
                                                           const VertexRange& range,
                                                           DrawResources& resources);

}  // namespace rastrum::gl
