// Collects the quads of blocks that have something to shade. Leaving the empty ones out packs the rest
// four to a packet, whichever primitives they come from.
#pragma once

#include "raster/program.h"
#include "raster/simd/quads.h"
#include "raster/stages/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Writes the block's covered quads from `end` on, and returns the new end. idOf(quad) gives each one's id.
template <int kSamples, class IdOf>
RASTRUM_INLINE Quad* appendQuads(Quad* end, glm::ivec2 tileOrigin, int blockX, int blockY,
                                 const LaneBits (&covered)[kSamples], const IdOf& idOf) {
  const int32_t x = (tileOrigin.x + blockX * kBlockSide) * kSubpixels,
                y = (tileOrigin.y + blockY * kBlockSide) * kSubpixels;
  const int offset = (blockY * kBlocksAcross + blockX) * kSamples * kLanes;
  RASTRUM_UNROLL(kQuads, {
    constexpr int kQuad = i;
    LaneBits coverage = 0;
    RASTRUM_UNROLL(kSamples, coverage |= (covered[i] >> (4 * kQuad) & 15) << (4 * i))
    // Every quad is written, and an empty one overwritten: cheaper than a branch that cannot be predicted.
    *end = {idOf(kQuad), x + kQuad % 2 * 2 * kSubpixels, y + kQuad / 2 * 2 * kSubpixels,
            uint16_t(offset + 4 * kQuad), uint16_t(coverage)};
    end += coverage != 0;
  })
  return end;
}

// The same for a block that one primitive covers whole: its four Quads are one wide value.
template <int kSamples>
RASTRUM_INLINE Quad* appendBlock(Quad* end, glm::ivec2 tileOrigin, int blockX, int blockY, int32_t id) {
  constexpr int32_t kStep = 2 * kSubpixels, kAll = int32_t(firstLanes(4 * kSamples) << 16);
  static constexpr IntLanes kWithinBlock{
      {0, 0, 0, kAll, 0, kStep, 0, kAll + 4, 0, 0, kStep, kAll + 8, 0, kStep, kStep, kAll + 12}};
  const Int first = repeatWords(id, (tileOrigin.x + blockX * kBlockSide) * kSubpixels,
                                (tileOrigin.y + blockY * kBlockSide) * kSubpixels,
                                (blockY * kBlocksAcross + blockX) * kSamples * kLanes);
  store(reinterpret_cast<int32_t*>(end), first + load(kWithinBlock));
  return end + kQuads;
}

RASTRUM_WIDE_END
}  // namespace rastrum
