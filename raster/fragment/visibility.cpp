#include "raster/fragment/visibility.h"

#include <utility>

#include "raster/fragment/fragment_shading.h"
#include "raster/fragment/pixel_packing.h"
#include "raster/fragment/quad_list.h"
#include "raster/fragment/quad_sorting.h"
#include "raster/memory/prefetch.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Takes from every quad of a block the samples of one primitive. Returns whether any samples are left.
template <int kSamples>
RASTRUM_INLINE bool takeOneLayer(IntLanes* stored, const QuadMaker<kSamples>& maker, unsigned block,
                                 Quad*& end) {
  Int ids[kSamples], highest = 0, left = kNoPrimitive;
  RASTRUM_UNROLL(sample, kSamples, ids[sample] = load(stored[sample]); highest = max(highest, ids[sample]));
  highest = quadMax(highest);
  Mask taken[kSamples];
  RASTRUM_UNROLL(sample, kSamples, taken[sample] = ids[sample] == highest;
                 ids[sample] = ids[sample] | zeroUnless(taken[sample], kNoPrimitive);
                 store(stored[sample], ids[sample]); left = left & ids[sample]);
  end = maker.append(end, block % kBlocksAcross, block / kBlocksAcross, highest, taken);
  return !all(left == kNoPrimitive);
}

// Leaves the plane clear. How many primitives a block shows cannot be predicted, so nothing here branches on
// it: a block that needs more work goes on a list.
template <int kSamples>
VisibleQuads collectQuads(Tile& tile) {
  const QuadMaker<kSamples> maker(tile.origin);
  std::array<uint8_t, kTileBlocks> whole, mixed;
  size_t wholeCount = 0, mixedCount = 0;

  for (const size_t row : EachBit(std::exchange(tile.rowsWithVisible, 0))) {
    for (size_t block = row * kBlocksAcross; block < (row + 1) * kBlocksAcross; ++block) {
      const IntLanes* stored = &tile.visible[block * kSamples];
      const Int first = stored[0][0];
      Mask same = load(stored[0]) == first;
      RASTRUM_UNROLL(sample, kSamples, same = same & (load(stored[sample]) == first));
      whole[wholeCount] = mixed[mixedCount] = uint8_t(block);
      wholeCount += all(butNot(same, first < 0));
      mixedCount += !all(same);
    }
  }

  VisibleQuads quads{tile.quads.data(), tile.quads.data() + wholeCount * kQuads};
  quads.end = quads.blocks;
  for (const size_t block : std::span(whole).first(wholeCount)) {
    IntLanes* const stored = &tile.visible[block * kSamples];
    maker.writeBlock(std::exchange(quads.end, quads.end + kQuads), block % kBlocksAcross,
                     block / kBlocksAcross, stored[0][0]);
    RASTRUM_UNROLL(sample, kSamples, store(stored[sample], kNoPrimitive));
  }

  while (mixedCount > 0) {
    for (const uint8_t block : std::span(mixed).first(std::exchange(mixedCount, 0))) {
      mixed[mixedCount] = block;
      mixedCount += takeOneLayer(&tile.visible[block * kSamples], maker, block, quads.end);
    }
  }
  return quads;
}

void shadeByDraw(Tile& tile, std::span<const Draw> draws, VisibleQuads quads, uint32_t endPrimitive) {
  const std::vector<uint32_t>& starts = tile.runStarts;
  const std::vector<uint32_t>& ends = tile.runEnds;
  const auto drawOfRun = [&](size_t run) -> const Draw& { return draws[tile.table.drawOf(starts[run])]; };
  if (starts.size() == 1) return shadeQuads(tile, drawOfRun(0), {quads.blocks, quads.end});

  Quad* const sorted = sortQuads(tile, quads, endPrimitive);
  for (uint32_t run = 0, begin = 0; run < starts.size(); begin = paddedToPackets(ends[run++])) {
    // With thousands of draws, each is long out of the cache. The shader can be asked for once its draw is
    // here.
    if (run + 4 < starts.size()) prefetch(drawOfRun(run + 4));
    if (run + 2 < starts.size()) __builtin_prefetch(drawOfRun(run + 2).shader.uniforms);
    if (ends[run] > begin) shadeQuads(tile, drawOfRun(run), {sorted + begin, sorted + ends[run]});
  }
}

// Takes out the draws that need no quads. If that is all of them, nothing is left to collect.
void shadeTinyPrimitives(Tile& tile, std::span<const Draw> draws, uint32_t endPrimitive) {
  const std::vector<uint32_t>& starts = tile.runStarts;
  size_t done = 0;
  for (size_t run = 0; run < starts.size(); ++run) {
    const uint32_t begin = starts[run], end = endOfRun(tile, run, endPrimitive);
    const Draw& draw = draws[tile.table.drawOf(begin)];
    done += suitsPixelPacking(tile, draw, end - begin) && shadePackedPixels(tile, draw, begin, end);
  }
  if (done == starts.size()) tile.rowsWithVisible = 0;
}

}  // namespace

void shadeVisible(Tile& tile, std::span<const Draw> draws, uint32_t endPrimitive) {
  if (tile.rowsWithVisible != 0) shadeTinyPrimitives(tile, draws, endPrimitive);
  if (tile.rowsWithVisible != 0)
    shadeByDraw(tile, draws, draws[0].samples == 1 ? collectQuads<1>(tile) : collectQuads<kMaxSamples>(tile),
                endPrimitive);
  tile.runStarts.clear();
}

RASTRUM_WIDE_END
}  // namespace rastrum
