// What a geometry shader emitted, kept until the frame has been rendered. Each piece becomes a draw whose
// vertex shader only copies.
#pragma once

#include <atomic>
#include <span>
#include <utility>
#include <vector>

#include "raster/draw.h"
#include "raster/memory/arena.h"
#include "raster/simd/target.h"

namespace rastrum {

struct EmittedPiece {
  const float* words;  // The first word of every vertex, then the second of every vertex, and so on.
  uint32_t vertexCount;
  std::span<const uint16_t> corners;  // Of a list. Without them, the vertices are one.
  int layer;
};

// What the copying vertex shader takes for its uniforms.
struct EmittedUniforms {
  BoundShader original;
  const float* words;
  uint32_t vertexCount;
};

bool isEmitted(const BoundShader& shader);

// What was recorded, be it for a draw that a geometry shader emitted or for any other.
inline const BoundShader& originalOf(const BoundShader& shader) {
  return isEmitted(shader) ? static_cast<const EmittedUniforms*>(shader.uniforms)->original : shader;
}

// A thread's room to work in.
struct EmitRoom {
  LargeArray<float> words;
  LargeArray<uint16_t> cornersByLane;
  std::vector<uint16_t> corners;
  std::vector<std::pair<int32_t, uint32_t>> layersAndPlaces;
};

struct GeometryJob {
  const Draw& draw;
  uint32_t first, count;  // Of its primitives.
  int layers;             // Of the pass.
  EmitRoom& room;
  Arena& arena;
  std::atomic<size_t>& bytesInFrame;
};

// These are in geometry_pass.cpp.
template <Simd>
std::vector<EmittedPiece> geometryPass(const GeometryJob& job);
template <Simd>
void copyEmittedVertices(const void* uniforms, VertexPacket& packet);

}  // namespace rastrum
