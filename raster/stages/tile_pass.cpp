// The third pass: draws one tile, from its clear to its resolve, one draw after another.
#include <algorithm>
#include <bit>

#include "raster/pipeline.h"
#include "raster/stages/coverage.h"
#include "raster/stages/depth_stencil.h"
#include "raster/stages/fragment_shading.h"
#include "raster/stages/quad_list.h"
#include "raster/stages/resolve.h"
#include "raster/stages/setup.h"
#include "raster/stages/visibility.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// The deferred route: test each block, and note the primitive where it is in front.
template <int kSamples>
struct NoteVisible {
  Tile& tile;
  DepthStencilTest test;
  int32_t id;

  RASTRUM_INLINE void beginShape(const Shapes& shapes, int shape) {
    tile.rowsWithVisible |= (2U << (shapes.maxY[shape] >> 2)) - (1U << (shapes.minY[shape] >> 2));
  }

  RASTRUM_INLINE void operator()(const CoveredBlock<kSamples>& block) {
    RASTRUM_UNROLL(kSamples, {
      const int at = block.index() * kSamples + i;
      const Mask passed = test.run<false>(block.covered[i], block.depth[i], tile.depth[at], tile.stencil[at]);
      store(tile.visible[at], select(passed, Int(id), load(tile.visible[at])));
    })
  }
};

// The other routes: test each block, and queue what passes for the shader.
template <int kSamples>
struct QueueQuads {
  // Enough to fill a few batches, and few enough that a late test's depths stay fresh.
  static constexpr int kQueueLength = 4 * kBatchPackets * kQuads;

  Tile& tile;
  const Draw& draw;
  DepthStencilTest test;
  Quad* end;
  int32_t id;

  void shade() {
    if (draw.route != Route::DepthOnly) shadeQuads(tile, draw, {tile.quads.data(), end});
    end = tile.quads.data();
  }

  RASTRUM_INLINE void beginShape(const Shapes&, int) {
    if (end - tile.quads.data() >= kQueueLength) shade();
  }

  RASTRUM_INLINE void operator()(const CoveredBlock<kSamples>& block) {
    LaneBits passed[kSamples];
    RASTRUM_UNROLL(
        kSamples, const int at = block.index() * kSamples + i;
        passed[i] = bits(test.run(block.covered[i], block.depth[i], tile.depth[at], tile.stencil[at])))
    end = appendQuads(end, tile.origin, block.x, block.y, passed, [this](int) { return id; });
  }
};

template <int kSamples, int kEdges, class Route>
Route coverPrimitives(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, Route given) {
  Route route = given;
  const glm::ivec2 origin = tile.origin;
  const bool scissored = draw.scissored;
  Shapes shapes;
  for (uint32_t first = begin; first < end; first += kLanes) {
    const std::span primitives(&tile.primitives[first], std::min<size_t>(kLanes, end - first));
    setUp(draw, primitives, tile.table.records, origin, shapes);
    for (LaneBits rest = shapes.present; rest != 0; rest &= rest - 1) {
      const int shape = std::countr_zero(rest);
      route.beginShape(shapes, shape);
      route.id = int32_t(2 * (first + shape) + primitives[shape].facesBack());
      cover<kSamples, kEdges>(shapes, shape, origin, scissored, route);
    }
  }
  return route;
}

template <int kSamples, int kEdges>
void drawRun(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  if (draw.route == Route::Deferred) {
    coverPrimitives<kSamples, kEdges>(tile, draw, begin, end,
                                      NoteVisible<kSamples>{tile, DepthStencilTest(draw.state)});
    return;
  }
  const auto test = draw.route == Route::LateTest ? DepthStencilTest::beforeDiscard(draw.state)
                                                  : DepthStencilTest(draw.state);
  coverPrimitives<kSamples, kEdges>(tile, draw, begin, end,
                                    QueueQuads<kSamples>{tile, draw, test, tile.quads.data()})
      .shade();
}

void drawTile(Tile& tile, std::span<const Draw> draws, uint32_t count) {
  tile.runStarts.clear();
  for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
    const uint32_t index = tile.primitives[begin].draw();
    while (end < count && tile.primitives[end].draw() == index) ++end;
    const Draw& draw = draws[index];

    if (draw.readsColor() && draw.route != Route::DepthOnly) {
      shadeVisible(tile, draws, begin);
    } else if (draw.route == Route::Deferred) {
      tile.runStarts.push_back(begin);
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

  const size_t count = mergeBins(round.workspace.bins, tileIndex, tile.primitives);
  if (count == 0 && round.isFirst && round.isLast) return clearUntouchedTile(round, tileIndex);
  tile.table = {tile.primitives.data(), round.workspace.records.data()};

  beginTile(round, tileIndex, tile);
  drawTile(tile, round.draws, uint32_t(count));
  finishTile(round, tileIndex, tile);
}

}  // namespace rastrum
