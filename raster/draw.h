// A recorded draw: checked, and with everything that the stages need worked out.
#pragma once

#include <bit>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <string_view>

#include "raster/draw_state.h"
#include "raster/geometry.h"
#include "raster/program.h"

namespace rastrum {

// How a draw's fragments reach the picture. All routes give the same bytes as shading every fragment in
// order.
enum class Route : uint8_t {
  Deferred,   // Opaque: note which primitive is in front, and shade only that one, later.
  DepthOnly,  // Writes no colour, so there is nothing to shade.
  EarlyTest,  // Needs the colour beneath, or the stencil: test, then shade and blend in order.
  LateTest,   // May discard: shade in order, and only then test and write.
  Observed,   // The same, but nothing is rejected early, and an observer hears of every sample.
};

// Pixels, with both ends included.
struct PixelBox {
  glm::ivec2 min, max;

  bool operator==(const PixelBox&) const = default;
};

struct Draw {
  BoundShader shader;
  DrawState state;
  std::string_view label;

  std::span<const Attribute> attributes;
  Indices indices;
  size_t first;  // The part of the indices, or of the vertices, that is drawn.
  uint32_t count;
  uint32_t lowestVertex, vertexCount;  // The vertices that this part refers to.
  uint32_t primitiveCount;
  Topology topology;

  Route route;
  bool scissored;  // `bounds` is less than the whole framebuffer.
  int samples;
  Rect viewport;
  PixelBox bounds;  // Within the viewport, the scissor and the framebuffer.

  int corners() const { return cornerCount(topology); }
  bool readsColor() const { return state.blend.isUsed() || state.colorMask != glm::bvec4(true); }
  bool storesPointSize() const { return topology == Topology::Points && shader.program->setsPointSize; }

  // What a vertex's record holds after its position.
  VaryingBits storedVaryings() const {
    return shader.usedVaryings | (storesPointSize() ? VaryingBits{1} << shader.program->varyingFloats : 0);
  }
  // In units of four floats.
  uint32_t recordSize;
};

}  // namespace rastrum
