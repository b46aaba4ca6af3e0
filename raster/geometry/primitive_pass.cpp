// The second pass: assembly, culling, clipping and binning, 16 primitives at a time.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

#include "raster/geometry/assembly.h"
#include "raster/geometry/clipping.h"
#include "raster/geometry/culling.h"
#include "raster/geometry/projection.h"
#include "raster/geometry/vertex_input.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {

template <>
void vertexPass<kSimd>(const Round& round, const VertexJob& job);

RASTRUM_WIDE_BEGIN
namespace {

template <int kCorners>
class PrimitiveStages {
 public:
  PrimitiveStages(const Round& round, uint32_t drawIndex, Bins& bins)
      : round_(round),
        draw_(round.draws[drawIndex]),
        drawIndex_(drawIndex),
        records_(round.workspace.records.data()),
        bins_(bins) {
    pieces_.count = 0;
  }

  void run(uint32_t first, uint32_t count) {
    const RecordIndex firstRecord = recordIndex(round_.workspace.schedule.firstRecord(drawIndex_));
    Assembled<kCorners> assembled;
    for (const uint32_t end = first + count; first < end; first += kLanes) {
      assemble(draw_, firstRecord, first, int(std::min<uint32_t>(kLanes, end - first)), assembled);
      cullAndBin(assembled, first, false);
    }
  }

 private:
  // The pieces of a clipped primitive come through here again, and need no more clipping.
  void cullAndBin(const Assembled<kCorners>& assembled, uint32_t first, bool arePieces) {
    const auto recordOf = [&](int lane, int corner) {
      return recordAt(records_, assembled.corner(lane, corner));
    };
    Culled culled;
    cull(draw_, loadPrimitives<kCorners>(draw_, recordOf), assembled.count, culled);

    if (round_.observer != nullptr) {
      const LaneBits kept = round_.observer->culled(
          {draw_, first, assembled.count, arePieces, assembled.corners.data(), records_, culled});
      culled.visible &= kept;
      culled.needsClipping &= kept;
    }

    // The order must hold, so the clipper's pieces go between the primitives before and after them.
    for (const size_t lane : EachBit(culled.needsClipping)) {
      if (const LaneBits earlier = culled.visible & firstLanes(lane)) {
        binPieces(first);
        bin(assembled, culled, earlier);
        culled.visible &= ~earlier;
      }
      clip(first + lane);
    }
    if (culled.needsClipping != 0) binPieces(first);
    if (culled.visible != 0) bin(assembled, culled, culled.visible);
  }

  void bin(const Assembled<kCorners>& assembled, const Culled& culled, LaneBits chosen) {
    // Most primitives lie in one tile.
    const Int column = load(culled.minX) >> kTileBits, row = load(culled.minY) >> kTileBits;
    const IntLanes tile = lanes(row * round_.grid.size.x + column);
    const LaneBits inOneTile =
        bits(((load(culled.maxX) >> kTileBits) == column) & ((load(culled.maxY) >> kTileBits) == row));
    std::array<BinnedPrimitive, kLanes> oriented;
    orient(assembled, culled, oriented);

    Bins& bins = bins_;
    const int32_t firstTile = tile[std::countr_zero(chosen)];
    if ((chosen & ~(inOneTile & bits(load(tile) == firstTile))) == 0 &&
        bins.addAtOnce(firstTile, oriented.data(), chosen))
      return;
    for (const size_t lane : EachBit(chosen)) {
      if ((inOneTile >> lane & 1) != 0) [[likely]] {
        bins.add(tile[lane], oriented[lane]);
      } else {
        binAcrossTiles(oriented[lane], glm::ivec2(culled.minX[lane], culled.minY[lane]) >> kTileBits,
                       glm::ivec2(culled.maxX[lane], culled.maxY[lane]) >> kTileBits);
      }
    }
  }

  // Puts the last corner first, and turns clockwise triangles round.
  RASTRUM_INLINE void orient(const Assembled<kCorners>& assembled, const Culled& culled,
                             std::array<BinnedPrimitive, kLanes>& out) const {
    const FourWords corners = loadRecords([&](int lane) { return &assembled.corners[kCorners * lane]; });
    const Float &a = corners.word[0], &b = corners.word[kCorners == 3 ? 1 : 0];
    const Mask clockwise = maskFromBits(culled.clockwise);
    const Int drawAndFacing =
        select(maskFromBits(culled.facesBack), Int(2 * drawIndex_ + 1), Int(2 * drawIndex_));
    storeRecords([&](int lane) { return &out[lane]; }, corners.word[kCorners - 1], select(clockwise, b, a),
                 select(clockwise, a, b), intBitsToFloat(drawAndFacing));
  }

  // A long slanted primitive touches few of the tiles in its box, so each row takes only its own span.
  [[gnu::noinline]] void binAcrossTiles(const BinnedPrimitive& primitive, glm::ivec2 first, glm::ivec2 last) {
    const bool trim = kCorners > 1 && last.x - first.x > 1 && last.y - first.y > 1;
    for (int row = first.y; row <= last.y; ++row) {
      const glm::ivec2 span = trim ? spanInRow(primitive, row) : glm::ivec2(first.x, last.x);
      for (int column = std::max(span[0], first.x); column <= std::min(span[1], last.x); ++column)
        bins_.add(round_.grid.index({column, row}), primitive);
    }
  }

  glm::ivec2 spanInRow(const BinnedPrimitive& primitive, int row) const {
    constexpr float kTile = kTileSide * kSubpixels, kFar = 0x1p24F;
    const float margin =
        kSubpixels * (kCorners == 2 ? 2 + std::min(draw_.state.lineWidth, kMaxPointSize) : 1);
    const float bottom = float(row) * kTile - margin, top = float(row + 1) * kTile + margin;
    float left = kFar, right = -kFar;
    for (int edge = 0; edge < kCorners; ++edge) {
      const float* a = recordAt(records_, primitive.vertices[edge])->word;
      const float* b = recordAt(records_, primitive.vertices[(edge + 1) % kCorners])->word;
      if (a[1] == b[1] || std::max(a[1], b[1]) < bottom || std::min(a[1], b[1]) > top) continue;
      for (const float y : {std::clamp(a[1], bottom, top), std::clamp(b[1], bottom, top)}) {
        const float x = a[0] + (b[0] - a[0]) * ((y - a[1]) / (b[1] - a[1]));
        left = std::min(left, x);
        right = std::max(right, x);
      }
    }
    if (left > right && kCorners == 2) return {0, round_.grid.size.x};  // A level line.
    return {int(std::floor((left - margin) / kTile)), int(std::floor((right + margin) / kTile))};
  }

  [[gnu::noinline]] void clip(uint32_t primitive) {
    if (!projection_) {
      projection_.emplace(draw_);
      fillConstants(draw_, packet_);
    }
    const ClippedPolygon polygon = clipPrimitive(draw_, primitive, packet_);
    if (round_.observer != nullptr)
      round_.observer->clipped(draw_, primitive, std::span(polygon.vertices).first(polygon.count));
    if (polygon.count < kCorners) return;

    const size_t units = size_t{draw_.recordSize} * polygon.count;
    const std::optional<size_t> first = takeRoom(units);
    if (!first) return;
    std::array<RecordUnit, kLanes * (2 + kMaxVaryingFloats / 4)> projected;
    projection_->writeRecords<true>(packet_, projected.data());
    std::memcpy(records_ + *first, projected.data(), units * sizeof(RecordUnit));

    const int count = polygon.count - (kCorners - 1);
    if (pieces_.count + count > kLanes) binPieces(primitive);
    if (pieces_.count == 0) pieces_.corners.fill(int32_t(recordIndex(*first)));
    const Topology topology = kCorners == 3 ? Topology::TriangleFan : Topology::Lines;
    for (int piece = 0; piece < count; ++piece, ++pieces_.count) {
      RASTRUM_UNROLL(kCorners, pieces_.corners[kCorners * pieces_.count + i] = int32_t(recordIndex(
                                   *first + draw_.recordSize * cornerPosition(topology, piece, i, 0))));
    }
    // An observer is told whose pieces they are. Otherwise they wait for others to fill the lanes.
    if (round_.observer != nullptr) binPieces(primitive);
  }

  void binPieces(uint32_t primitive) {
    if (pieces_.count > 0) cullAndBin(pieces_, primitive, true);
    pieces_.count = 0;
  }

  // All threads share the room for clipped vertices, so the more a job needs, the more it takes at a time.
  std::optional<size_t> takeRoom(size_t units) {
    constexpr size_t kMostAtOnce = 2048;
    if (room_ < units) {
      lastTaken_ = std::max(units, std::min(2 * lastTaken_, kMostAtOnce));
      const std::optional<size_t> start = round_.workspace.records.append(lastTaken_);
      if (!start) return std::nullopt;
      roomStart_ = *start;
      room_ = lastTaken_;
    }
    room_ -= units;
    return std::exchange(roomStart_, roomStart_ + units);
  }

  const Round& round_;
  const Draw& draw_;
  uint32_t drawIndex_;
  RecordUnit* records_;
  Bins& bins_;

  // For the clipper, and prepared at its first use.
  std::optional<Projection> projection_;
  VertexPacket packet_;
  Assembled<kCorners> pieces_;
  size_t roomStart_ = 0, room_ = 0, lastTaken_ = 0;
};

void runStages(const Round& round, uint32_t draw, uint32_t first, uint32_t count, Bins& bins) {
  switch (round.draws[draw].corners()) {
    case 1: return PrimitiveStages<1>(round, draw, bins).run(first, count);
    case 2: return PrimitiveStages<2>(round, draw, bins).run(first, count);
    default: return PrimitiveStages<3>(round, draw, bins).run(first, count);
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void primitivePass<kSimd>(const Round& round, size_t chunkIndex, int thread) {
  const Chunk& chunk = round.workspace.schedule.chunks()[chunkIndex];
  Bins& bins = round.workspace.bins[thread];
  bins.beginChunk(uint32_t(chunkIndex));
  if (chunk.isPartOfLargeDraw)
    return runStages(round, chunk.firstDraw, chunk.firstPrimitive, chunk.primitiveCount, bins);

  for (uint32_t draw = chunk.firstDraw; draw < chunk.firstDraw + chunk.drawCount; ++draw) {
    vertexPass<kSimd>(round, {draw, 0, round.draws[draw].vertexCount});
    runStages(round, draw, 0, round.draws[draw].primitiveCount, bins);
  }
}

}  // namespace rastrum
