// The second pass: assembly, culling, clipping and binning, 16 primitives at a time.
#include <algorithm>
#include <cmath>
#include <span>

#include "raster/geometry/assembly.h"
#include "raster/geometry/binner.h"
#include "raster/geometry/clipper.h"
#include "raster/geometry/culling.h"
#include "raster/geometry/polygon_mode.h"
#include "raster/schedule/partial_render.h"

namespace rastrum {

template <>
void vertexPass<kSimd>(const PartialRender& partial, const VertexJob& job);

RASTRUM_WIDE_BEGIN
namespace {

template <int kCorners>
class PrimitiveStages {
 public:
  PrimitiveStages(const PartialRender& partial, uint32_t drawIndex, Bins& bins)
      : partial_(partial),
        draw_(partial.draws[drawIndex]),
        drawIndex_(drawIndex),
        records_(partial.workspace.records.data()),
        binner_(partial, drawIndex, bins),
        clipper_(partial, draw_) {
    pieces_.count = 0;
  }

  void run(uint32_t first, uint32_t count) {
    const RecordIndex firstRecord = recordIndex(partial_.workspace.schedule.firstRecord(drawIndex_));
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

    if (partial_.observer != nullptr) {
      const LaneBits kept = partial_.observer->culled(
          {draw_, first, assembled.count, arePieces, assembled.corners.data(), records_, culled});
      culled.visible &= kept;
      culled.needsClipping &= kept;
    }

    // The order must hold, so the clipper's pieces go between the primitives before and after them.
    for (const size_t lane : EachBit(culled.needsClipping)) {
      if (const LaneBits earlier = culled.visible & firstLanes(lane)) {
        binPieces(first);
        binner_.bin(assembled, culled, earlier);
        culled.visible &= ~earlier;
      }
      clip(first + lane);
    }
    if (culled.needsClipping != 0) binPieces(first);
    if (culled.visible != 0) binner_.bin(assembled, culled, culled.visible);
  }

  [[gnu::noinline]] void clip(uint32_t primitive) {
    const ClippedRecords polygon = clipper_.clip(primitive);
    if (polygon.count == 0) return;

    const int count = polygon.count - (kCorners - 1);
    if (pieces_.count + count > kLanes) binPieces(primitive);
    if (pieces_.count == 0) pieces_.corners.fill(int32_t(polygon[0]));
    const Topology topology = kCorners == 3 ? Topology::TriangleFan : Topology::Lines;
    for (int piece = 0; piece < count; ++piece, ++pieces_.count) {
      const std::span corners(&pieces_.corners[kCorners * pieces_.count], kCorners);
      RASTRUM_UNROLL(corner, kCorners,
                     corners[corner] = int32_t(polygon[cornerPosition(topology, piece, corner, 0)]));
      pieces_.ids[pieces_.count] = int32_t(primitive % draw_.primitivesPerInstance);
      if (kCorners == 3) putNearestLast(corners);
    }
    // An observer is told whose pieces they are. Otherwise they wait for others to fill the lanes.
    if (partial_.observer != nullptr) binPieces(primitive);
  }

  // Depth and varyings are measured from a triangle's last corner. From one that is out in the guard band,
  // floats are too coarse for a sliver. All of a piece's corners have the same flat varyings, so any may be
  // last.
  void putNearestLast(std::span<int32_t> corners) const {
    const Rect& view = draw_.viewport;
    const glm::vec2 centre = glm::ivec2(2 * view.x + view.width, 2 * view.y + view.height) * (kSubpixels / 2);
    const auto distance = [&](int32_t corner) {
      const float* const words = recordAt(records_, corner)->word;
      return std::abs(words[0] - centre.x) + std::abs(words[1] - centre.y);
    };
    std::ranges::rotate(corners, std::ranges::min_element(corners, {}, distance) + 1);
  }

  void binPieces(uint32_t primitive) {
    if (pieces_.count > 0) cullAndBin(pieces_, primitive, true);
    pieces_.count = 0;
  }

  const PartialRender& partial_;
  const Draw& draw_;
  uint32_t drawIndex_;
  RecordUnit* records_;
  Binner<kCorners> binner_;
  Clipper clipper_;
  Assembled<kCorners> pieces_;
};

void runStages(const PartialRender& partial, uint32_t draw, uint32_t first, uint32_t count, Bins& bins) {
  if (partial.draws[draw].drawnCorners != partial.draws[draw].corners())
    return binUnfilled(partial, draw, first, count, bins);
  switch (partial.draws[draw].corners()) {
    case 1: return PrimitiveStages<1>(partial, draw, bins).run(first, count);
    case 2: return PrimitiveStages<2>(partial, draw, bins).run(first, count);
    default: return PrimitiveStages<3>(partial, draw, bins).run(first, count);
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void primitivePass<kSimd>(const PartialRender& partial, size_t chunkIndex, int thread) {
  const Chunk& chunk = partial.workspace.schedule.chunks()[chunkIndex];
  Bins& bins = partial.workspace.bins[thread];
  bins.beginChunk(uint32_t(chunkIndex));
  if (chunk.isPartOfLargeDraw)
    return runStages(partial, chunk.firstDraw, chunk.firstPrimitive, chunk.primitiveCount, bins);

  for (uint32_t draw = chunk.firstDraw; draw < chunk.firstDraw + chunk.drawCount; ++draw) {
    // With thousands of draws, each is long out of the cache.
    if (draw + 4 < partial.draws.size()) {
      prefetch(partial.draws[draw + 4]);
      const Draw& nearer = partial.draws[draw + 2];
      __builtin_prefetch(nearer.shader.uniforms);
      prefetch(nearer.attributes.data(), nearer.attributes.size_bytes());
    }
    vertexPass<kSimd>(partial, {draw, 0, partial.draws[draw].vertexCount});
    runStages(partial, draw, 0, partial.draws[draw].primitiveCount, bins);
  }
}

}  // namespace rastrum
