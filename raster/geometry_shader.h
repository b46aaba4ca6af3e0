// The door between the pipeline and a geometry shader (OpenGL 4.6, section 11.3): 16 primitives in, one in
// each lane, and any number of vertices out. shader/geometry_types.h is how a C++ shader sees it.
//
// The shader runs in a pass of its own, as its draw is recorded. What it emits becomes ordinary draws.
#pragma once

#include "raster/program.h"

namespace rastrum {

// From one primitive.
constexpr int kMaxEmittedVertices = 1024;

// From all the draws of a frame.
constexpr size_t kMaxEmittedBytes = size_t{2} << 30;

struct GeometryPacket {
  // What the vertex shader made of each primitive's first vertex, of its second, and so on.
  std::array<VertexPacket, verticesInPrimitive(Topology::TrianglesAdjacency)> inputs;
  IntLanes primitiveId;  // gl_PrimitiveIDIn.
  LaneBits active;       // The other lanes repeat the last primitive, and what they emit is ignored.

  // The next vertex: clipPosition, pointSize, varyings and clipDistances, as the Program describes them.
  VertexPacket output;
  IntLanes layer;  // gl_Layer.

  // EmitVertex() and EndPrimitive(), for some lanes. Neither changes the members above, and vertices past
  // GeometryStage::maxVertices are ignored. The end of the shader ends every primitive.
  void (*emitVertex)(GeometryPacket& packet, LaneBits lanes);
  void (*endPrimitive)(GeometryPacket& packet, LaneBits lanes);
};

// With one of these, a Program's varyings, clip distances and point size are the geometry shader's. The
// vertex shader may use its VertexPacket in any way that the geometry shader expects.
struct GeometryStage {
  void (*shadePrimitives)(const void* shader, GeometryPacket& packet);
  int inputVertices;  // As verticesInPrimitive() counts them.
  Topology output;    // Points, LineStrip or TriangleStrip.
  int maxVertices;
  bool setsLayer = true;  // Otherwise, all goes to DrawState::layer.
};

}  // namespace rastrum
