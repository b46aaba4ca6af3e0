// The third pass: draws one tile, from its clear to its resolve, one draw after another.
#include <memory>
#include <optional>

#include "raster/fragment/fragment_shading.h"
#include "raster/fragment/quad_list.h"
#include "raster/fragment/visibility.h"
#include "raster/schedule/partial_render.h"
#include "raster/shader/watch.h"
#include "raster/target/load_store.h"
#include "raster/tile/coverage.h"
#include "raster/tile/depth_stencil.h"
#include "raster/tile/setup.h"
#include "raster/tile/trivial_accept.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// The deferred route: test each sample, and note the primitive where it is in front.
template <int kSamples>
struct NoteVisible {
  static constexpr bool kTakesPixels = kSamples == 1;

  Tile* tile;
  DepthStencilTest test;

  void makeRoom() {}

  template <bool kWhole>
  RASTRUM_INLINE void take(const CoveredBlock<kSamples>& block, const Int& id) const {
    RASTRUM_UNROLL(kSamples, {
      const size_t at = block.index() * kSamples + i;
      const Mask passed =
          test.run<false>(block.outside[i], block.depth[i], tile->depth[at], tile->stencil[at]);
      store(tile->visible[at], select(passed, id, load(tile->visible[at])));
    });
  }

  RASTRUM_INLINE void takePixel(uint32_t place, int32_t depth, int32_t id) const {
    int32_t& visible = reinterpret_cast<int32_t*>(tile->visible.data())[place];
    visible ^= (visible ^ id) & test.runOne(depth, reinterpret_cast<int32_t*>(tile->depth.data())[place]);
  }
};

// The other routes, and a primitive that is alone in its tile: test each block, and queue what passes for the
// shader. Without kTests, every covered sample is known to pass: see nearest_depth.h.
template <int kSamples, bool kTests = true>
struct QueueQuads {
  static constexpr bool kTakesPixels = false;
  // Enough to fill a few batches, and few enough that a late test's depths stay fresh.
  static constexpr int kQueueLength = 4 * kBatchPackets * kQuads;

  Tile* tile;
  const Draw* draw;
  DepthStencilTest test;
  Quad* end;
  QuadMaker<kSamples> quads{tile->origin};

  RASTRUM_INLINE void shade() {
    if (draw->route != Route::DepthOnly) shadeQuads(*tile, *draw, {tile->quads.data(), end});
    end = tile->quads.data();
  }

  // A full queue still has room for a large shape and a group of small ones.
  RASTRUM_INLINE void makeRoom() {
    if (end - tile->quads.data() >= kQueueLength) shade();
  }

  template <bool kWhole>
  RASTRUM_INLINE void take(const CoveredBlock<kSamples>& block, const Int& id) {
    Mask passed[kSamples];
    if constexpr (kTests) {
      RASTRUM_UNROLL(
          kSamples, const size_t at = block.index() * kSamples + i;
          passed[i] = test.run(block.outside[i], block.depth[i], tile->depth[at], tile->stencil[at]));
    } else {
      RASTRUM_UNROLL(kSamples, passed[i] = !block.outside[i]);
    }
    Mask everySample = passed[0];
    RASTRUM_UNROLL(kSamples, everySample = everySample & passed[i]);
    if (kWhole && (!kTests || all(everySample))) {
      quads.writeBlock(end, block.x, block.y, id);
      end += kQuads;
    } else {
      end = quads.append(end, block.x, block.y, id, passed);
    }
  }
};

template <int kSamples, int kEdges>
void noteVisible(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  const FarthestDepths farthest(tile, draw);
  NoteVisible<kSamples> route{&tile, DepthStencilTest(draw.state)};
  Shapes shapes;
  for (uint32_t first = begin; first < end; first += kLanes) {
    setUp(draw, tile, first, end, shapes);
    tile.rowsWithVisible |= shapes.blockRows;
    cover<kSamples, kEdges>(shapes, draw.scissored, farthest, route);
  }
}

template <int kSamples, int kEdges>
void shadeInOrder(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, bool depthIsNeededLater) {
  const FarthestDepths farthest(tile, draw);
  const auto test = draw.route == Route::Observed   ? DepthStencilTest({.depth = kNoDepthTest})
                    : draw.route == Route::LateTest ? DepthStencilTest::beforeDiscard(draw.state)
                                                    : DepthStencilTest(draw.state);
  const bool maySkipTest = farthest.canHide() && !depthIsNeededLater;
  QueueQuads<kSamples> route{&tile, &draw, test, tile.quads.data()};
  Shapes shapes;
  for (uint32_t first = begin; first < end; first += kLanes) {
    setUp(draw, tile, first, end, shapes);
    route.makeRoom();
    if (kEdges == 3 && maySkipTest &&
        areAllInFront<kSamples>(shapes, draw.state.depth.compare, nearestDepth(tile, kSamples))) {
      QueueQuads<kSamples, false> untested{&tile, &draw, test, route.end};
      cover<kSamples, 3>(shapes, draw.scissored, FarthestDepths(), untested);
      route.end = untested.end;
    } else {
      cover<kSamples, kEdges>(shapes, draw.scissored, farthest, route);
    }
  }
  route.shade();
}

template <int kSamples, int kEdges>
void drawRun(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  // A sky, a floor or a wall is often all that a tile has, with nothing to hide it and nothing to hide.
  const bool isAlone = tile.primitiveCount == 1 && !tile.keepsDepth;
  if (draw.route == Route::Deferred && !isAlone) {
    noteVisible<kSamples, kEdges>(tile, draw, begin, end);
  } else {
    shadeInOrder<kSamples, kEdges>(tile, draw, begin, end, draw.state.depth.write && !isAlone);
  }
  if (draw.state.depth.write) tile.nearest.reset();
}

// Where the primitives end that are of the same draw as the one at `begin`.
uint32_t endOfDraw(const Tile& tile, uint32_t begin) {
  const uint32_t draw = tile.primitives[begin].draw();
  if (tile.primitives[tile.primitiveCount - 1].draw() == draw) return tile.primitiveCount;
  while (tile.primitives[begin].draw() == draw) ++begin;
  return begin;
}

void drawTile(Tile& tile, std::span<const Draw> draws, const Schedule& schedule) {
  const uint32_t count = tile.primitiveCount;
  tile.runStarts.clear();
  for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
    const uint32_t index = tile.primitives[begin].draw(), firstAlike = schedule.firstAlike(index);
    const Draw& draw = draws[index];
    if (draw.readsColor() && draw.route != Route::DepthOnly) shadeVisible(tile, draws, begin);

    while (end < count && schedule.firstAlike(tile.primitives[end].draw()) == firstAlike) {
      if (draw.route == Route::Deferred) tile.runStarts.push_back(end);
      end = endOfDraw(tile, end);
    }
    if (draw.samples == 1) {
      (edgeCount(draw) == 3 ? drawRun<1, 3> : drawRun<1, 4>)(tile, draw, begin, end);
    } else {
      (edgeCount(draw) == 3 ? drawRun<kMaxSamples, 3> : drawRun<kMaxSamples, 4>)(tile, draw, begin, end);
    }
  }
  shadeVisible(tile, draws, count);
}

}  // namespace
RASTRUM_WIDE_END

template <>
void tilePass<kSimd>(const Round& round, int tileIndex, int thread) {
  std::unique_ptr<Tile>& memory = round.workspace.tiles[thread];
  if (!memory) memory = std::make_unique_for_overwrite<Tile>();
  Tile& tile = *memory;

  if (round.observer != nullptr) round.observer->beginTile(thread);
  const size_t count = mergeBins(round.workspace.bins, tileIndex, tile.primitives);
  if (count == 0 && round.isFirst && round.isLast && round.observer == nullptr)
    return clearUntouchedTile(round, tileIndex);
  tile.primitiveCount = uint32_t(count);
  tile.table = {tile.primitives.data(), round.workspace.records.data()};

  std::optional<ShaderWatch> withoutMips;
  if (round.frame.ignoresMips()) withoutMips.emplace().ignoresMips = true;

  beginTile(round, tileIndex, tile);
  drawTile(tile, round.draws, round.workspace.schedule);
  finishTile(round, tileIndex, tile);
  if (round.observer != nullptr) round.observer->finished(tile, thread);
}

}  // namespace rastrum
