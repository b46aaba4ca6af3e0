#include "raster/fragment/fragment_shading.h"
#include "raster/fragment/quad_list.h"
#include "raster/tile/routes.h"
#include "raster/tile/setup.h"
#include "raster/tile/traversal.h"
#include "raster/tile/trivial_accept.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

uint64_t samplesIn(std::span<const Quad> quads) {
  uint64_t samples = 0;
  for (const Quad& quad : quads) samples += std::popcount(quad.coverage);
  return samples;
}

// Tests each block, and queues what passes for the shader. Without kTests, every covered sample is known to
// pass: see trivial_accept.h.
template <int kSamples, bool kTests = true>
struct QuadQueue {
  static constexpr bool kTakesPixels = false;
  // Enough to fill a few batches, and few enough that a late test's depths stay fresh.
  static constexpr int kQueueLength = 4 * kBatchPackets * kQuads;

  Tile* tile;
  const Draw* draw;
  DepthStencilTest test;
  Quad* end;
  QuadMaker<kSamples> quads{tile->origin};

  RASTRUM_INLINE void shade() {
    if (draw->state.query != nullptr && draw->route < Route::LateTest)
      draw->state.query->samples += samplesIn({tile->quads.data(), end});
    if (draw->route != Route::DepthOnly) shadeQuads(*tile, *draw, {tile->quads.data(), end});
    end = tile->quads.data();
  }

  // A full queue still has room for a large primitive and a group of small ones.
  RASTRUM_INLINE void makeRoom() {
    if (end - tile->quads.data() >= kQueueLength) shade();
  }

  template <bool kWhole>
  RASTRUM_INLINE void take(const CoveredBlock<kSamples>& block, const Int& id) {
    Mask passed[kSamples];
    if constexpr (kTests) {
      RASTRUM_UNROLL(sample, kSamples, const size_t at = block.index() * kSamples + sample;
                     passed[sample] = test.run(block.outside[sample], block.depth[sample], tile->depth[at],
                                               tile->stencil[at], id));
    } else {
      RASTRUM_UNROLL(sample, kSamples, passed[sample] = !block.outside[sample]);
    }
    Mask everySample = passed[0];
    RASTRUM_UNROLL(sample, kSamples, everySample = everySample & passed[sample]);
    if (kWhole && (!kTests || all(everySample))) {
      quads.writeBlock(end, block.x, block.y, id);
      end += kQuads;
    } else {
      end = quads.append(end, block.x, block.y, id, passed);
    }
  }
};

// The part of the tests that can be done before the shader runs.
DepthStencilTest earlyTest(const Draw& draw) {
  if (draw.route < Route::LateTest) return DepthStencilTest(draw.state);
  // What fails now is sure to fail later, unless one of these holds.
  const bool cannotTell = draw.route == Route::Observed || draw.altersDepth() || draw.state.usesStencil() ||
                          draw.state.depth.compare == Compare::NotEqual;
  return DepthStencilTest(cannotTell ? Compare::Always : draw.state.depth.compare);
}

template <int kSamples, int kEdges>
void shadeInOrder(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, bool isReadLater) {
  const HiZ hiZ(tile, draw);
  const bool maySkipTest = kEdges == 3 && !(draw.state.depth.write && isReadLater);
  QuadQueue<kSamples> queue{&tile, &draw, earlyTest(draw), tile.quads.data()};
  SetupPrimitives primitives;
  for (uint32_t first = begin; first < end; first += kLanes) {
    setUp(draw, tile, first, end, primitives);
    queue.makeRoom();
    if (maySkipTest && areSureToPass<kSamples>(tile, primitives, draw, hiZ)) {
      QuadQueue<kSamples, false> untested{&tile, &draw, queue.test, queue.end};
      traverse<kSamples, 3>(primitives, draw.scissored, HiZ(), untested);
      queue.end = untested.end;
    } else {
      traverse<kSamples, kEdges>(primitives, draw.scissored, hiZ, queue);
    }
  }
  queue.shade();
}

template <int kSamples>
bool isSureToFillTile(Tile& tile, const Draw& draw) {
  SetupPrimitives primitives;
  setUp(draw, tile, 0, 1, primitives);
  // An edge function is lowest at a corner of the tile.
  for (const Edges& edge : std::span(primitives.edges).first(3))
    for (int sample = 0; sample < kSamples; ++sample)
      if (edge.c[sample][0] + (std::min(edge.a[0], 0) + std::min(edge.b[0], 0)) * (kTileSide - 1) < 0)
        return false;
  return (tile.nearest || draw.state.depth.compare == Compare::Always) &&
         areSureToPass<kSamples>(tile, primitives, draw, HiZ(tile, draw));
}

}  // namespace

bool replacesWholeTile(Tile& tile, const Draw& draw) {
  if (draw.route != Route::Deferred || draw.drawnCorners != 3 || draw.scissored || tile.hasStencil)
    return false;
  return (draw.samples == 1 ? isSureToFillTile<1> : isSureToFillTile<kMaxSamples>)(tile, draw);
}

void drawImmediately(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, bool isReadLater) {
  withSamplesAndEdges(draw, [&]<int kSamples, int kEdges>() {
    shadeInOrder<kSamples, kEdges>(tile, draw, begin, end, isReadLater);
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
