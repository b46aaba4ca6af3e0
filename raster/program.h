// The narrow door between the pipeline and a shader: "these vertices", "these quads".
// The stages see only this, so they are compiled once for each SIMD target and not once for each shader.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "raster/draw_state.h"
#include "raster/geometry.h"
#include "raster/sample_grid.h"
#include "raster/simd/lanes.h"

namespace rastrum {

// The most floats and integers that a shader's Varyings can hold.
constexpr int kMaxVaryingFloats = 128;

// One bit for each of those floats.
using VaryingBits = __uint128_t;

constexpr VaryingBits firstVaryings(size_t count) {
  return count == 0 ? 0 : ~VaryingBits{0} >> (kMaxVaryingFloats - count);
}

// Varyings are stored and interpolated in two halves, so that the bits of a loop fit one register. Few
// shaders reach the second half, which starts a new unit of four floats.
constexpr int kHalfOfVaryings = kMaxVaryingFloats / 2;

constexpr uint64_t lowHalf(VaryingBits bits) { return uint64_t(bits); }
constexpr uint64_t highHalf(VaryingBits bits) { return uint64_t(bits >> kHalfOfVaryings); }
constexpr uint32_t unitsOfHalf(uint64_t used) { return (std::popcount(used) + 3) / 4; }

constexpr int kMaxClipDistances = 8;

// Sixteen vertices on their way through the vertex shader.
struct VertexPacket {
  IntLanes vertexId, instanceId;  // Set if Program::readsIds.
  std::array<std::array<FloatLanes, 4>, kMaxAttributes> attributes;
  std::array<FloatLanes, 4> clipPosition;
  FloatLanes pointSize;
  std::array<FloatLanes, kMaxVaryingFloats> varyings;
  std::array<FloatLanes, kMaxClipDistances> clipDistances;
};

// 2x2 pixels of one primitive, at least one of them covered. The others are shaded too, for derivatives.
struct Quad {
  int32_t id;  // Twice the primitive's place in its tile's list, plus 1 if it faces backwards.
  int32_t subpixelX, subpixelY;  // The lower-left corner, in the window.
  uint16_t offset;               // Where its first sample is in the tile's planes.
  uint16_t coverage;             // Bit 4 x sample + pixel.

  size_t primitive() const { return uint32_t(id) >> 1; }
};

// What the fragment shader made of four quads.
struct FragmentResult {
  using Output = std::array<IntLanes, 4>;  // The bits of floats or integers.

  // These four are zero when the shader starts.
  LaneBits discarded;
  uint8_t written, integers;  // A bit for each output.
  bool hasDepth;
  std::array<uint16_t, kMaxSamples> droppedSamples;  // For the output stage: see target/late_tests.h.
  std::array<Output, kMaxColorAttachments> outputs;
  FloatLanes depth;
};

struct Draw;
struct PrimitiveTable;

// Packets that go through interpolation, then the shader, then blending. Short loops over several packets
// give the CPU independent work, and this many stay in its first cache.
constexpr int kBatchPackets = 16;

// A few packets of four quads, all from one draw.
struct FragmentBatch {
  const Draw* draw;
  const PrimitiveTable* primitives;
  int packets;
  const Quad* quads;
  const FloatLanes* varyings;  // Program::varyingFloats for each packet.
  FragmentResult* results;
  bool packsColor = false;             // The first output is to be four bytes, in its first word.
  const IntLanes* pixelIds = nullptr;  // If set, these stand for Quad::id: see fragment/pixel_packing.h.
};

// One member of a shader's Varyings.
struct Varying {
  std::string_view name;
  int first = 0, floats = 0;
  bool flat = false, noPerspective = false, centroid = false, isInteger = false;

  constexpr VaryingBits bits() const { return firstVaryings(floats) << first; }
};

struct GeometryStage;
class ShaderSource;

struct Program {
  std::string_view name;
  void (*shadeVertices)(const void* shader, VertexPacket& packet);
  void (*shadeFragments)(const void* shader, const FragmentBatch& batch);
  std::span<const int> attributeSizes;
  std::span<const Varying> varyings;
  int varyingFloats;
  VaryingBits flatVaryings, noPerspectiveVaryings, centroidVaryings;
  uint32_t integerAttributes;  // A bit for each that is taken as integers.
  int clipDistances;
  bool setsPointSize;
  bool readsIds;
  bool returnsFloats;                       // It always writes the first output, and as floats.
  const GeometryStage* geometry = nullptr;  // See geometry_shader.h.
  const ShaderSource* source = nullptr;     // See shader_source.h.
};

// A program with the uniforms of one draw.
struct BoundShader {
  VaryingBits qualifiedVaryings() const {
    return usedVaryings &
           (program->flatVaryings | program->noPerspectiveVaryings | program->centroidVaryings);
  }

  const Program* program;
  const void* uniforms;
  VaryingBits usedVaryings;
  bool mayDiscard;
  bool needsQuads = true;
  bool writesDepth = false;
  bool readsPrimitiveId = false;  // It may call Fragment::primitiveId().
};

}  // namespace rastrum
