// Primitive assembly: which vertices make each point, line and triangle (OpenGL 4.6, section 10.1).
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "raster/draw.h"
#include "raster/geometry/vertex_range.h"
#include "raster/geometry/vertex_records.h"
#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// From here on, a triangle's provoking vertex is its last corner. Turning the corners round keeps its
// winding.
inline bool turnsCorners(const Draw& draw) {
  return draw.state.provokingVertex == ProvokingVertex::First && draw.corners() == 3;
}

// The rule, for a primitive of one instance.
RASTRUM_INLINE uint32_t indexOfCorner(const Draw& draw, uint32_t primitive, uint32_t corner) {
  const size_t position =
      draw.first + cornerPosition(draw.topology, primitive, turnsCorners(draw) ? (corner + 1) % 3 : corner,
                                  draw.count, draw.state.provokingVertex);
  return draw.indices.isBound() ? draw.indices[position] : uint32_t(position);
}

// The clamp keeps indices that were changed after they were checked from reading out of bounds.
RASTRUM_INLINE Int placeInSpan(const Draw& draw, const Int& index) {
  return clamp(index - draw.lowestIndex, 0, draw.indexSpan - 1);
}

// Up to 16 primitives, as the records of their corners.
template <int kCorners>
struct Assembled {
  alignas(64) std::array<int32_t, kCorners * kLanes + 3> corners;  // With room to read four from any.
  int count;
  IntLanes ids;  // gl_PrimitiveID, if the shader reads it.

  RecordIndex corner(int lane, int index) const { return corners[kCorners * lane + index]; }
};

// Any primitives. Each instance has records of its own, after those of the one before.
template <int kCorners>
[[gnu::noinline]] void assembleAny(const Draw& draw, RecordIndex firstRecord, uint32_t first,
                                   Assembled<kCorners>& out) {
  std::array<int32_t, size_t{kCorners} * kLanes> instances{};
  out.corners.fill(0);
  uint32_t instance = first / draw.primitivesPerInstance, within = first % draw.primitivesPerInstance;
  for (int lane = 0; lane < out.count; ++lane) {
    RASTRUM_UNROLL(corner, kCorners,
                   out.corners[kCorners * lane + corner] = int32_t(indexOfCorner(draw, within, corner));
                   instances[kCorners * lane + corner] = int32_t(instance));
    if (++within == draw.primitivesPerInstance) within = 0, ++instance;
  }
  RASTRUM_UNROLL(part, kCorners, {
    int32_t* const corners = &out.corners[part * kLanes];
    const Int vertex = placeInSpan(draw, load(corners)) + load(&instances[part * kLanes]) * draw.indexSpan;
    store(corners, vertex * recordIndex(draw.recordSize) + firstRecord);
  });
}

template <class Index>
void copyIndices(const Draw& draw, size_t position, int count, int32_t* to) {
  const Index* from = static_cast<const Index*>(draw.indices.data()) + position;
  for (int i = 0; i < count; ++i) to[i] = int32_t(from[i]);
}

// The fast form: within one instance of a list, the corners are simply the next indices.
template <int kCorners>
RASTRUM_INLINE void assembleList(const Draw& draw, RecordIndex firstRecord, uint32_t first,
                                 Assembled<kCorners>& out) {
  int32_t* const vertices = out.corners.data();
  const size_t position = draw.first + size_t{first} * kCorners;
  const int size = draw.indices.elementSize();
  if (!draw.indices.isBound()) {
    RASTRUM_UNROLL(part, kCorners,
                   store(vertices + part * kLanes, laneNumber() + (position + part * kLanes)));
  } else if (out.count == kLanes && size == 4) {
    const auto* from = static_cast<const int32_t*>(draw.indices.data()) + position;
    RASTRUM_UNROLL(part, kCorners, store(vertices + part * kLanes, load(from + part * kLanes)));
  } else {
    out.corners.fill(0);
    (size == 4   ? copyIndices<uint32_t>
     : size == 2 ? copyIndices<uint16_t>
                 : copyIndices<uint8_t>)(draw, position, out.count * kCorners, vertices);
  }
  RASTRUM_UNROLL(
      part, kCorners,
      store(vertices + part * kLanes,
            placeInSpan(draw, load(vertices + part * kLanes)) * recordIndex(draw.recordSize) + firstRecord));
}

// Each instance counts its primitives from 0.
RASTRUM_INLINE void numberPrimitives(const Draw& draw, uint32_t first, IntLanes& ids) {
  const uint32_t within = first % draw.primitivesPerInstance;
  store(ids, laneNumber() + within);
  if (within + kLanes > draw.primitivesPerInstance)
    for (int32_t& id : ids) id = int32_t(uint32_t(id) % draw.primitivesPerInstance);
}

// Lanes past `count` get some vertex of the draw, so that they are safe to load.
template <int kCorners>
RASTRUM_INLINE void assemble(const Draw& draw, RecordIndex firstRecord, uint32_t first, int count,
                             Assembled<kCorners>& out) {
  out.count = count;
  if (draw.shader.readsPrimitiveId) numberPrimitives(draw, first, out.ids);
  if (draw.topology != listOf(kCorners) || turnsCorners(draw))
    return assembleAny(draw, firstRecord, first, out);
  if (draw.isInstanced) {
    const uint32_t instance = first / draw.primitivesPerInstance, within = first % draw.primitivesPerInstance;
    if (within + count > draw.primitivesPerInstance) return assembleAny(draw, firstRecord, first, out);
    firstRecord += instance * draw.indexSpan * recordIndex(draw.recordSize);
    first = within;
  }
  assembleList(draw, firstRecord, first, out);
}

RASTRUM_WIDE_END
}  // namespace rastrum
