// Collects the quads of blocks that have something to shade. Leaving the empty ones out packs the rest
// four to a packet, whichever primitives they come from.
#pragma once

#include "raster/program.h"
#include "raster/simd/quads.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Each lane's bit for a sample, in the last word of its Quad.
RASTRUM_INLINE Int coverageBit(int sample) {
  static constexpr IntLanes kPixelBit{{1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8}};
  return load(kPixelBit) << (16 + 4 * sample);
}

// Makes the Quads of a tile's blocks. Those of one block are one wide value, which is a sum of parts.
template <int kSamples>
class QuadMaker {
 public:
  RASTRUM_INLINE explicit QuadMaker(glm::ivec2 tileOrigin)
      : first_(load(kWithinBlock) + repeatWords(0, tileOrigin.x * kSubpixels, tileOrigin.y * kSubpixels, 0)) {
  }

  // For a block that one primitive covers whole.
  RASTRUM_INLINE void writeBlock(Quad* to, size_t x, size_t y, const Int& id) const {
    store(reinterpret_cast<int32_t*>(to),
          of(x, y, id) + repeatWords(0, 0, 0, int32_t(firstLanes(4 * kSamples) << 16)));
  }

  // For a block whose pixels keep their ids elsewhere.
  RASTRUM_INLINE void writeBlock(Quad* to, size_t x, size_t y, const Mask (&covered)[kSamples]) const {
    store(reinterpret_cast<int32_t*>(to), of(x, y, 0) + (coverageOf(covered) & repeatWords(0, 0, 0, -1)));
  }

  // Writes the block's covered quads from `end` on, and returns the new end. Each quad has its own id.
  RASTRUM_INLINE Quad* append(Quad* end, size_t x, size_t y, const Int& ids,
                              const Mask (&covered)[kSamples]) const {
    const Int coverage = coverageOf(covered);
    const Float quads = intBitsToFloat(of(x, y, ids) + (coverage & repeatWords(0, 0, 0, -1)));
    return end + compressQuads(end, quads, coverage == 0);
  }

 private:
  static constexpr int32_t kStep = 2 * kSubpixels;
  static constexpr IntLanes kWithinBlock{{0, 0, 0, 0, 0, kStep, 0, 4, 0, 0, kStep, 8, 0, kStep, kStep, 12}};

  // What each column of blocks adds to a Quad, and each row.
  static constexpr auto kSteps = [] {
    std::array<std::array<Quad, kBlocksAcross>, 2> steps{};
    for (int i = 0; i < kBlocksAcross; ++i) {
      steps[0][i] = {.subpixelX = 2 * kStep * i, .offset = uint16_t(i * kSamples * kLanes)};
      steps[1][i] = {.subpixelY = 2 * kStep * i, .offset = uint16_t(i * kSamples * kLanes * kBlocksAcross)};
    }
    return steps;
  }();

  static RASTRUM_INLINE Int coverageOf(const Mask (&covered)[kSamples]) {
    Int coverage = 0;
    RASTRUM_UNROLL(sample, kSamples, coverage = coverage | zeroUnless(covered[sample], coverageBit(sample)));
    return quadOr(coverage);
  }

  RASTRUM_INLINE Int of(size_t x, size_t y, const Int& id) const {
    return floatBitsToInt(repeatQuad(&kSteps[0][x])) + floatBitsToInt(repeatQuad(&kSteps[1][y])) +
           (id & repeatWords(-1, 0, 0, 0)) + first_;
  }

  Int first_;
};

RASTRUM_WIDE_END
}  // namespace rastrum
