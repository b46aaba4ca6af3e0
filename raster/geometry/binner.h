// Finds the tiles that a primitive may touch: those of its bounding box, less what a slanted one leaves
// empty.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/geometry/assembly.h"
#include "raster/geometry/binning.h"
#include "raster/geometry/culled.h"
#include "raster/schedule/partial_render.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <int kCorners>
class Binner {
 public:
  Binner(const PartialRender& partial, uint32_t drawIndex, Bins& bins)
      : draw_(partial.draws[drawIndex]),
        drawBits_(drawIndex << (partial.workspace.schedule.primitiveIdBits() + 1)),
        records_(partial.workspace.records.data()),
        grid_(partial.grid),
        bins_(bins) {}

  void bin(const Assembled<kCorners>& assembled, const Culled& culled, LaneBits chosen) {
    // Most primitives lie in one tile.
    const Int column = load(culled.minX) >> kTileBits, row = load(culled.minY) >> kTileBits;
    const IntLanes tile = lanes(row * grid_.size.x + column);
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

 private:
  // Puts the last corner first, and turns clockwise triangles round.
  RASTRUM_INLINE void orient(const Assembled<kCorners>& assembled, const Culled& culled,
                             std::array<BinnedPrimitive, kLanes>& out) const {
    const FourWords corners = loadRecords([&](int lane) { return &assembled.corners[kCorners * lane]; });
    const Float &a = corners.word[0], &b = corners.word[kCorners == 3 ? 1 : 0];
    const Mask clockwise = maskFromBits(culled.clockwise);
    Int drawAndFacing = select(maskFromBits(culled.facesBack), Int(drawBits_ + 1), Int(drawBits_));
    if (draw_.shader.readsPrimitiveId) drawAndFacing = drawAndFacing | load(assembled.ids) << 1;
    storeRecords([&](int lane) { return &out[lane]; }, corners.word[kCorners - 1], select(clockwise, b, a),
                 select(clockwise, a, b), intBitsToFloat(drawAndFacing));
  }

  // A long slanted primitive touches few of the tiles in its box, so each row takes only its own span.
  [[gnu::noinline]] void binAcrossTiles(const BinnedPrimitive& primitive, glm::ivec2 first, glm::ivec2 last) {
    const bool trim = kCorners > 1 && last.x - first.x > 1 && last.y - first.y > 1;
    for (int row = first.y; row <= last.y; ++row) {
      const glm::ivec2 span = trim ? spanInRow(primitive, row) : glm::ivec2(first.x, last.x);
      for (int column = std::max(span[0], first.x); column <= std::min(span[1], last.x); ++column)
        bins_.add(grid_.index({column, row}), primitive);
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
    if (left > right && kCorners == 2) return {0, grid_.size.x};  // A level line.
    return {int(std::floor((left - margin) / kTile)), int(std::floor((right + margin) / kTile))};
  }

  const Draw& draw_;
  uint32_t drawBits_;
  const RecordUnit* records_;
  TileGrid grid_;
  Bins& bins_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
