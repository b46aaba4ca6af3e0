#include "raster/geometry/polygon_mode.h"

#include <algorithm>

#include "raster/geometry/binner.h"
#include "raster/geometry/clipper.h"
#include "raster/geometry/culling.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// What 16 triangles hand on to their pieces.
struct Faces {
  Faces(const Draw& draw, const WindowPrimitives<3>& triangles) {
    const Float area = doubleArea(triangles);
    store(sizes, abs(area));
    // One that is seen edge on still has edges, and faces backwards.
    faceBack = bits(draw.state.frontFace == Winding::CounterClockwise ? area <= 0 : area >= 0);
    faceAway = draw.state.cull == Cull::None ? 0 : draw.state.cull == Cull::Back ? faceBack : ~faceBack;
    store(depthOffsets,
          select(area == 0, 0.0F, depthPlanes(triangles, draw).depth - triangles.corner[0].depth));
  }

  FloatLanes sizes, depthOffsets;
  LaneBits faceBack, faceAway;
};

// kCorners is that of a piece.
template <int kCorners>
class UnfilledStages {
 public:
  UnfilledStages(const PartialRender& partial, uint32_t drawIndex, Bins& bins)
      : partial_(partial),
        draw_(partial.draws[drawIndex]),
        firstRecord_(recordIndex(partial.workspace.schedule.firstRecord(drawIndex))),
        records_(partial.workspace.records.data()),
        binner_(partial, drawIndex, bins),
        clipper_(partial, draw_) {
    const VaryingBits used = draw_.shader.usedVaryings;
    for (const size_t index : EachBit(used & draw_.shader.program->flatVaryings))
      flatWords_ |= VaryingBits{1} << placeOfVarying(used, index);
    pieces_.count = 0;
  }

  void run(uint32_t first, uint32_t count) {
    Assembled<3> triangles;
    for (const uint32_t end = first + count; first < end; first += kLanes) {
      assemble(draw_, firstRecord_, first, int(std::min<uint32_t>(kLanes, end - first)), triangles);
      takeApart(triangles, first);
    }
    binPieces(0);
  }

 private:
  void takeApart(const Assembled<3>& triangles, uint32_t first) {
    const WindowPrimitives<3> inWindow = loadPrimitives<3>(
        draw_, [&](int lane, int corner) { return recordAt(records_, triangles.corner(lane, corner)); });
    Culled culled;
    cull(draw_, inWindow, triangles.count, culled);
    const Faces faces(draw_, inWindow);
    const LaneBits cut = culled.needsClipping, whole = firstLanes(triangles.count) & ~(culled.outside | cut);
    LaneBits kept = cut | (whole & ~faces.faceAway);

    // To an observer, each is replaced by pieces, as a clipped one is.
    if (partial_.observer != nullptr) {
      culled.needsClipping = kept;
      culled.facesAway = whole & faces.faceAway;
      culled.visible = culled.degenerate = 0;
      kept &= partial_.observer->culled(
          {draw_, first, triangles.count, false, triangles.corners.data(), records_, culled});
    }
    for (const size_t lane : EachBit(kept)) {
      if ((cut >> lane & 1) != 0) {
        addClipped(first + lane);
      } else {
        std::array polygon{triangles.corner(lane, 0), triangles.corner(lane, 1), triangles.corner(lane, 2)};
        addPolygon(polygon, first + lane, faces, lane);
      }
    }
  }

  // The largest triangle of the polygon's fan speaks for all of it.
  void addClipped(uint32_t primitive) {
    const ClippedRecords clipped = clipper_.clip(primitive);
    if (clipped.count == 0) return;
    const Faces faces(draw_, loadPrimitives<3>(draw_, [&](int lane, int corner) {
                        return recordAt(
                            records_, clipped[corner == 0 ? 0 : std::min(lane, clipped.count - 3) + corner]);
                      }));
    const size_t largest = std::ranges::max_element(faces.sizes) - faces.sizes.begin();
    std::array<RecordIndex, kLanes> polygon;
    for (int i = 0; i < clipped.count; ++i) polygon[i] = clipped[i];
    if ((faces.faceAway >> largest & 1) == 0)
      addPolygon(std::span(polygon).first(clipped.count), primitive, faces, largest);
  }

  void addPolygon(std::span<RecordIndex> polygon, uint32_t primitive, const Faces& faces, size_t lane) {
    const float depthOffset = faces.depthOffsets[lane];
    if ((flatWords_ != 0 || depthOffset != 0) && !giveOwnRecords(polygon, depthOffset)) return;
    const auto id = int32_t(draw_.shader.readsPrimitiveId ? primitive % draw_.primitivesPerInstance : 0);
    for (size_t i = 0; i < polygon.size(); ++i) {
      if (pieces_.count == kLanes) binPieces(primitive);
      if (pieces_.count == 0) pieces_.corners.fill(int32_t(polygon[0]));
      RASTRUM_UNROLL(corner, kCorners,
                     pieces_.corners[kCorners * pieces_.count + corner] =
                         int32_t(polygon[i + corner < polygon.size() ? i + corner : 0]));
      piecesFaceBack_ |= (faces.faceBack >> lane & 1) << pieces_.count;
      pieces_.ids[pieces_.count++] = id;
    }
    if (partial_.observer != nullptr) binPieces(primitive);
  }

  // Neighbours share vertices, but neither flat varyings nor an offset. Returns false if there is no room.
  bool giveOwnRecords(std::span<RecordIndex> polygon, float depthOffset) {
    const std::optional<size_t> first = clipper_.takeRoom(polygon.size() * draw_.recordSize);
    if (!first) return false;
    const RecordUnit* const provoking = recordAt(records_, polygon.back());
    size_t place = *first;
    for (RecordIndex& vertex : polygon) {
      RecordUnit* const copy = records_ + place;
      std::copy_n(recordAt(records_, vertex), draw_.recordSize, copy);
      copy->word[2] += depthOffset;
      for (const size_t i : EachBit(flatWords_))
        copy[1 + i / 4].word[i % 4] = provoking[1 + i / 4].word[i % 4];
      vertex = recordIndex(place);
      place += draw_.recordSize;
    }
    return true;
  }

  void binPieces(uint32_t primitive) {
    if (pieces_.count == 0) return;
    Culled culled;
    cull(draw_,
         loadPrimitives<kCorners>(
             draw_, [&](int lane, int corner) { return recordAt(records_, pieces_.corner(lane, corner)); }),
         pieces_.count, culled);
    culled.facesBack = std::exchange(piecesFaceBack_, 0);
    if (partial_.observer != nullptr)
      culled.visible &= partial_.observer->culled(
          {draw_, primitive, pieces_.count, true, pieces_.corners.data(), records_, culled});
    if (culled.visible != 0) binner_.bin(pieces_, culled, culled.visible);
    pieces_.count = 0;
  }

  const PartialRender& partial_;
  const Draw& draw_;
  RecordIndex firstRecord_;
  RecordUnit* records_;
  Binner<kCorners> binner_;
  Clipper clipper_;
  VaryingBits flatWords_ = 0;  // Counted among those that a record holds.

  Assembled<kCorners> pieces_{};
  LaneBits piecesFaceBack_ = 0;
};

}  // namespace

void binUnfilled(const PartialRender& partial, uint32_t draw, uint32_t first, uint32_t count, Bins& bins) {
  if (partial.draws[draw].drawnCorners == 1) return UnfilledStages<1>(partial, draw, bins).run(first, count);
  UnfilledStages<2>(partial, draw, bins).run(first, count);
}

RASTRUM_WIDE_END
}  // namespace rastrum
