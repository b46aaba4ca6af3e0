// Clips primitives of one draw, and gives what is left of each new vertex records.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "raster/geometry/clipping.h"
#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The vertices of a ClippedPolygon, one after another.
struct ClippedRecords {
  RecordIndex operator[](uint32_t vertex) const { return recordIndex(first + recordSize * vertex); }

  size_t first = 0, recordSize = 0;
  int count = 0;
};

class Clipper {
 public:
  Clipper(const PartialRender& partial, const Draw& draw) : partial_(partial), draw_(draw) {}

  // It has no vertices if nothing is left, or if there is no room.
  RASTRUM_INLINE ClippedRecords clip(uint32_t primitive) {
    if (!projection_) {
      projection_.emplace(draw_);
      fillConstants(draw_, packet_);
    }
    const ClippedPolygon polygon = clipPrimitive(draw_, primitive, packet_);
    if (partial_.observer != nullptr)
      partial_.observer->clipped(draw_, primitive, std::span(polygon.vertices).first(polygon.count));
    if (polygon.count < draw_.corners()) return {};

    const size_t units = size_t{draw_.recordSize} * polygon.count;
    const std::optional<size_t> first = takeRoom(units);
    if (!first) return {};
    std::array<RecordUnit, kLanes * (2 + kMaxVaryingFloats / 4)> projected;
    projection_->writeRecords<true>(packet_, projected.data());
    std::memcpy(partial_.workspace.records.data() + *first, projected.data(), units * sizeof(RecordUnit));
    return {*first, draw_.recordSize, polygon.count};
  }

  // All threads share the room for new vertices, so the more a job needs, the more it takes at a time.
  std::optional<size_t> takeRoom(size_t units) {
    constexpr size_t kMostAtOnce = 2048;
    if (room_ < units) {
      lastTaken_ = std::max(units, std::min(2 * lastTaken_, kMostAtOnce));
      const std::optional<size_t> start = partial_.workspace.records.append(lastTaken_);
      if (!start) return std::nullopt;
      roomStart_ = *start;
      room_ = lastTaken_;
    }
    room_ -= units;
    return std::exchange(roomStart_, roomStart_ + units);
  }

 private:
  const PartialRender& partial_;
  const Draw& draw_;
  size_t roomStart_ = 0, room_ = 0, lastTaken_ = 0;

  // These are prepared at their first use.
  std::optional<Projection> projection_;
  VertexPacket packet_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
