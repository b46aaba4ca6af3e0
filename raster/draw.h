// A recorded draw: checked, and with everything that the stages need worked out.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <string_view>

#include "raster/draw_state.h"
#include "raster/geometry.h"
#include "raster/program.h"

namespace rastrum {

// What a draw needs to know of its pass.
struct PassSummary {
  glm::ivec2 size{0};
  int samples = 1;
  uint8_t attachments = 0, integerAttachments = 0;  // A bit for each colour attachment that has a target.
  Format firstFormat = Format::Rgba8;
};

// How a draw's fragments reach the picture. All routes give the same bytes as shading every fragment in
// order.
enum class Route : uint8_t {
  Deferred,   // Opaque: note which primitive is in front, and shade only that one, later.
  DepthOnly,  // Writes no colour, so there is nothing to shade.
  EarlyTest,  // Needs the colour beneath, the stencil or a count: test, then shade and blend in order.
  Counted,    // Test, and tell an observer how many samples passed. Nothing is shaded.
  LateTest,   // The shader has a say in coverage or depth: shade in order, and only then test and write.
  Observed,   // The same, but nothing is rejected early, and an observer hears of every sample.
};

// Pixels, with both ends included.
struct PixelBox {
  glm::ivec2 min, max;

  bool operator==(const PixelBox&) const = default;
};

struct Draw {
  // Works out the members from `route` on, which depend on the state and the pass.
  void configure(const PassSummary& pass);

  // Sets drawnCorners and recordSize, which depend on the state, the topology and the shader.
  void configureRecords() {
    drawnCorners = uint8_t(corners() == 3 ? 3 - int(state.polygonMode) : corners());
    recordSize = 1 + unitsOfHalf(lowHalf(shader.usedVaryings)) + unitsOfHalf(highHalf(shader.usedVaryings)) +
                 int(storesPointSize());
  }

  int corners() const { return cornerCount(topology); }
  // The places in a pixel at which coverage and depth are found.
  int coverageSamples() const { return state.multisamples ? samples : 1; }
  bool storesPointSize() const {
    return drawnCorners == 1 && shader.program->setsPointSize && !state.ignoresShaderPointSize;
  }
  // Otherwise the last corner gives the flat varyings: assembly turns a triangle round, but a line has a
  // direction.
  bool isLineProvokedByStart() const {
    return corners() == 2 && state.provokingVertex == ProvokingVertex::First;
  }
  bool isSorted() const { return state.blendOrder == BlendOrder::ByDepth && (writtenAttachments & 1) != 0; }
  bool endsSortedRow() const { return writtenAttachments != 0 && !isSorted(); }
  // The depth that is tested is not the one that rasterization finds.
  bool altersDepth() const {
    return shader.writesDepth || (state.depthClamp && state.depthRange != DepthRange{});
  }

  BoundShader shader;
  std::string_view label;
  std::span<const Attribute> attributes;
  Indices indices;
  Topology topology;
  uint8_t drawnCorners = 3;  // Of what is binned: fewer than corners() under a polygon mode.
  bool isInstanced;          // Its vertex shader runs for several instances, or can tell them apart.

  // One instance.
  size_t first;  // The part of the indices, or of the vertices, that is drawn.
  uint32_t count;
  uint32_t lowestIndex, indexSpan;  // The indices that this part holds, before baseVertex is added.
  int32_t baseVertex;
  uint32_t primitivesPerInstance;

  // All instances, one after another.
  uint32_t baseInstance;   // Geometry::firstInstance.
  uint32_t firstInstance;  // Later than that, if the instances were split among several draws.
  uint32_t vertexCount, primitiveCount;
  uint32_t recordSize;  // Of a vertex, in units of four floats.

  Route route;
  uint8_t writtenAttachments;  // A bit for each colour attachment that it can change.
  bool readsSecondOutput;      // For dual-source blending.
  bool readsColor;             // Something of what was there shows through, in some attachment.
  bool packsColor;             // The shader's first output is wanted as four bytes.
  bool scissored;              // Coverage must stop at `bounds`, and not just at the tile's edge.
  int samples;
  Rect viewport;
  PixelBox bounds;  // Within the viewport, the scissor and the pass.

  DrawState state;
};

}  // namespace rastrum
