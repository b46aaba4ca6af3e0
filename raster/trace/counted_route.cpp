// For a trace that only counts samples, and a draw whose shader has no say in them: every covered sample is
// tested, and none is shaded.
#include <bitset>

#include "raster/tile/routes.h"
#include "raster/tile/setup.h"
#include "raster/tile/traversal.h"
#include "raster/trace/observer.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct TileTally {
  std::bitset<kTileBlocks> isTouched;
  std::array<CountedBlock, kTileBlocks> blocks;
};

template <int kSamples>
struct SampleCounter {
  static constexpr bool kTakesPixels = false;

  Tile* tile;
  const DrawState* state;
  TileTally* tally;
  DepthStencilTest test{*state};

  void makeRoom() {}

  template <bool kWhole>
  RASTRUM_INLINE void take(const CoveredBlock<kSamples>& block, const Int& id) {
    CountedBlock& counts = tally->blocks[block.index()];
    if (!tally->isTouched[block.index()]) counts = {};
    tally->isTouched[block.index()] = true;
    Int covered = load(counts.covered), passed = load(counts.passed), sampleBits = load(counts.sampleBits);
    RASTRUM_UNROLL(sample, kSamples, {
      const size_t at = block.index() * kSamples + sample;
      const Mask& outside = block.outside[sample];
      if (test.usesStencil()) {
        const Mask failed = maskFromBits(~passStencil(*state, bits((id & 1) == 1), tile->stencil[at]));
        store(counts.failedStencil, load(counts.failedStencil) + zeroUnless(butNot(failed, outside), 1));
      }
      passed = passed +
               zeroUnless(test.run(outside, block.depth[sample], tile->depth[at], tile->stencil[at], id), 1);
      covered = covered + zeroUnless(!outside, 1);
      sampleBits = sampleBits | zeroUnless(!outside, 1 << sample);
    });
    store(counts.covered, covered);
    store(counts.passed, passed);
    store(counts.sampleBits, sampleBits);
  }
};

template <int kSamples, int kEdges>
void tallyRun(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, TileTally& tally) {
  SampleCounter<kSamples> counter{&tile, &draw.state, &tally};
  SetupPrimitives primitives;
  for (uint32_t first = begin; first < end; first += kLanes) {
    setUp(draw, tile, first, end, primitives);
    traverse<kSamples, kEdges>(primitives, draw.scissored, HiZ(), counter);
  }
}

}  // namespace

void drawCounted(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  TileTally tally;
  withSamplesAndEdges(
      draw, [&]<int kSamples, int kEdges>() { tallyRun<kSamples, kEdges>(tile, draw, begin, end, tally); });
  for (int block = 0; block < kTileBlocks; ++block)
    if (tally.isTouched[block])
      tile.observer->counted(
          draw, tile.origin + glm::ivec2(block % kBlocksAcross, block / kBlocksAcross) * kBlockSide,
          tally.blocks[block]);
}

RASTRUM_WIDE_END
}  // namespace rastrum
