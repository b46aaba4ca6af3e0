// Primitive assembly: which vertices make each point, line and triangle (OpenGL 4.6, section 10.1).
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "raster/draw.h"
#include "raster/geometry/vertex_records.h"
#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

inline uint32_t vertexAt(const Draw& draw, uint32_t position) {
  return draw.indices.isBound() ? draw.indices[draw.first + position] : uint32_t(draw.first + position);
}

// Up to 16 primitives, as the records of their corners.
template <int kCorners>
struct Assembled {
  alignas(64) std::array<int32_t, kCorners * kLanes + 3> corners;  // With room to read four from any.
  int count;

  RecordIndex corner(int lane, int index) const { return corners[kCorners * lane + index]; }
};

template <class Index>
void copyIndices(const Draw& draw, size_t position, int count, int32_t* to) {
  const Index* from = static_cast<const Index*>(draw.indices.data()) + draw.first + position;
  for (int i = 0; i < count; ++i) to[i] = int32_t(from[i]);
}

// Lanes past `count` get some vertex of the draw, so that they are safe to load.
template <int kCorners>
RASTRUM_INLINE void assemble(const Draw& draw, RecordIndex firstRecord, uint32_t first, int count,
                             Assembled<kCorners>& out) {
  int32_t* const vertices = out.corners.data();
  const bool isList = draw.topology == Topology::Points || draw.topology == Topology::Lines ||
                      draw.topology == Topology::Triangles;
  const size_t position = size_t{first} * kCorners;
  out.count = count;

  if (isList && !draw.indices.isBound()) {
    RASTRUM_UNROLL(
        corner, kCorners,
        store(vertices + corner * kLanes, laneNumber() + (draw.first + position + corner * kLanes)));
  } else if (isList && count == kLanes && draw.indices.elementSize() == 4) {
    const auto* from = static_cast<const int32_t*>(draw.indices.data()) + draw.first + position;
    RASTRUM_UNROLL(corner, kCorners, store(vertices + corner * kLanes, load(from + corner * kLanes)));
  } else {
    out.corners.fill(0);
    if (isList) {
      const int size = draw.indices.elementSize();
      (size == 4   ? copyIndices<uint32_t>
       : size == 2 ? copyIndices<uint16_t>
                   : copyIndices<uint8_t>)(draw, position, count * kCorners, vertices);
    } else {
      for (int i = 0; i < count * kCorners; ++i)
        vertices[i] = int32_t(
            vertexAt(draw, cornerPosition(draw.topology, first + i / kCorners, i % kCorners, draw.count)));
    }
  }

  // The clamp also keeps indices that were changed after they were checked from reading out of bounds.
  RASTRUM_UNROLL(
      corner, kCorners,
      const Int vertex = clamp(load(vertices + corner * kLanes) - draw.lowestVertex, 0, draw.vertexCount - 1);
      store(vertices + corner * kLanes, vertex * recordIndex(draw.recordSize) + firstRecord));
}

RASTRUM_WIDE_END
}  // namespace rastrum
