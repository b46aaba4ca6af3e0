// The narrow door between the pipeline and a shader: "these vertices", "these quads".
// The stages see only this, so they are compiled once for each SIMD target and not once for each shader.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "raster/framebuffer.h"
#include "raster/geometry.h"
#include "raster/simd/lanes.h"

namespace rastrum {

// The most floats that a shader's Varyings can hold.
constexpr int kMaxVaryingFloats = 48;

// One bit for each of those floats.
using VaryingBits = uint64_t;

// Sixteen vertices on their way through the vertex shader.
struct VertexPacket {
  std::array<std::array<FloatLanes, 4>, kMaxAttributes> attributes;
  std::array<FloatLanes, 4> clipPosition;
  std::array<FloatLanes, kMaxVaryingFloats + 1> varyings;  // The point size follows the shader's own.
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
  IntLanes color;  // Packed RGBA.
  LaneBits discarded;
  std::array<uint16_t, kMaxDataPlanes> dataWritten;
  std::array<IntLanes, kMaxDataPlanes> data;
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
  const IntLanes* pixelIds = nullptr;  // If set, these stand for Quad::id: see fragment/pixel_packing.h.
};

// One member of a shader's Varyings.
struct Varying {
  std::string_view name;
  int first = 0, floats = 0;
  bool flat = false;

  constexpr VaryingBits bits() const { return ((VaryingBits{1} << floats) - 1) << first; }
};

struct Program {
  std::string_view name;
  void (*shadeVertices)(const void* shader, VertexPacket& packet);
  void (*shadeFragments)(const void* shader, const FragmentBatch& batch);
  std::span<const int> attributeSizes;
  std::span<const Varying> varyings;
  int varyingFloats;
  VaryingBits flatVaryings;
  bool setsPointSize;
};

// A program with the uniforms of one draw.
struct BoundShader {
  const Program* program;
  const void* uniforms;
  VaryingBits usedVaryings;
  bool mayDiscard;
  bool needsQuads = true;
};

}  // namespace rastrum
