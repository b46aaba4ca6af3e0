#include "raster/stages/visibility.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "raster/prefetch.h"
#include "raster/simd/quads.h"
#include "raster/stages/fragment_shading.h"
#include "raster/stages/quad_list.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Each round takes from every quad of the block the samples of one primitive.
template <int kSamples>
RASTRUM_INLINE Quad* collectBlock(Tile& tile, glm::ivec2 origin, int x, int y, Quad* end) {
  IntLanes* const stored = &tile.visible[(y * kBlocksAcross + x) * kSamples];
  Int ids[kSamples];
  RASTRUM_UNROLL(kSamples, ids[i] = load(stored[i]))
  const int32_t first = stored[0][0];
  Mask same = ids[0] == first;
  RASTRUM_UNROLL(kSamples, same = same & (ids[i] == first); store(stored[i], kNoPrimitive))

  if (all(same)) return first == kNoPrimitive ? end : appendBlock<kSamples>(end, origin, x, y, first);

  LaneBits covered[kSamples];
  for (;;) {
    Int highest = ids[0];
    RASTRUM_UNROLL(kSamples, highest = max(highest, ids[i]))
    if (all(highest == kNoPrimitive)) return end;
    highest = max(quadMax(highest), 0);
    RASTRUM_UNROLL(kSamples, const Mask taken = ids[i] == highest; covered[i] = bits(taken);
                   ids[i] = select(taken, Int(kNoPrimitive), ids[i]))
    const IntLanes id = lanes(highest);
    end = appendQuads(end, origin, x, y, covered, [&id](int quad) { return id[4 * quad]; });
  }
}

template <int kSamples>
std::span<Quad> collectQuads(Tile& tile) {
  const glm::ivec2 origin = tile.origin;
  Quad* end = tile.quads.data();
  for (; tile.rowsWithVisible != 0; tile.rowsWithVisible &= tile.rowsWithVisible - 1) {
    const int y = std::countr_zero(tile.rowsWithVisible);
    for (int x = 0; x < kBlocksAcross; ++x) end = collectBlock<kSamples>(tile, origin, x, y, end);
  }
  return {tile.quads.data(), end};
}

void shadeByDraw(Tile& tile, std::span<const Draw> draws, std::span<Quad> quads, uint32_t endPrimitive) {
  const std::vector<uint32_t>& starts = tile.runStarts;
  const auto drawOfRun = [&](size_t run) -> const Draw& {
    return draws[tile.primitives[starts[run]].draw()];
  };
  if (starts.size() == 1) return shadeQuads(tile, drawOfRun(0), quads);

  // A packet has one shader, so sort the quads by draw: count, then place, leaving room to pad each run.
  std::vector<uint32_t>&runOf = tile.runOfPrimitive, &next = tile.runSizes;
  runOf.resize(std::max<size_t>(runOf.size(), endPrimitive));
  for (uint32_t run = 0; run < starts.size(); ++run)
    std::fill(&runOf[starts[run]], runOf.data() + (run + 1 < starts.size() ? starts[run + 1] : endPrimitive),
              run);

  next.assign(starts.size(), 0);
  for (const Quad& quad : quads) ++next[runOf[quad.id >> 1]];
  const auto padded = [](uint32_t count) { return (count + kQuads - 1) / kQuads * kQuads; };
  uint32_t total = 0;
  for (uint32_t& place : next) total += padded(std::exchange(place, total));

  tile.quadsByDraw.ensureSize(total);
  Quad* const sorted = tile.quadsByDraw.data();
  for (const Quad& quad : quads) sorted[next[runOf[quad.id >> 1]]++] = quad;

  for (uint32_t run = 0, begin = 0; run < starts.size(); begin = padded(next[run++])) {
    // With thousands of draws, each is long out of the cache. The shader can be asked for once its draw is
    // here.
    if (run + 4 < starts.size()) prefetch(drawOfRun(run + 4));
    if (run + 2 < starts.size()) __builtin_prefetch(drawOfRun(run + 2).shader.uniforms);
    if (next[run] > begin) shadeQuads(tile, drawOfRun(run), {sorted + begin, sorted + next[run]});
  }
}

}  // namespace

void shadeVisible(Tile& tile, std::span<const Draw> draws, uint32_t endPrimitive) {
  if (tile.rowsWithVisible != 0)
    shadeByDraw(tile, draws, draws[0].samples == 1 ? collectQuads<1>(tile) : collectQuads<kMaxSamples>(tile),
                endPrimitive);
  tile.runStarts.clear();
}

RASTRUM_WIDE_END
}  // namespace rastrum
