#include "raster/tile/routes.h"
#include "raster/tile/setup.h"
#include "raster/tile/traversal.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

template <int kSamples>
struct VisibilityWriter {
  static constexpr bool kTakesPixels = kSamples == 1;

  Tile* tile;
  DepthStencilTest test;

  void makeRoom() {}

  template <bool kWhole>
  RASTRUM_INLINE void take(const CoveredBlock<kSamples>& block, const Int& id) const {
    RASTRUM_UNROLL(sample, kSamples, {
      const size_t at = block.index() * kSamples + sample;
      const Mask passed =
          test.run<false>(block.outside[sample], block.depth[sample], tile->depth[at], tile->stencil[at], id);
      store(tile->visible[at], select(passed, id, load(tile->visible[at])));
    });
  }

  RASTRUM_INLINE void takePixel(uint32_t place, int32_t depth, int32_t id) const {
    int32_t& visible = reinterpret_cast<int32_t*>(tile->visible.data())[place];
    visible ^= (visible ^ id) & test.runOne(depth, reinterpret_cast<int32_t*>(tile->depth.data())[place]);
  }
};

template <int kSamples, int kEdges>
void noteVisible(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  const HiZ hiZ(tile, draw);
  VisibilityWriter<kSamples> writer{&tile, DepthStencilTest(draw.state)};
  SetupPrimitives primitives;
  for (uint32_t first = begin; first < end; first += kLanes) {
    setUp(draw, tile, first, end, primitives);
    tile.rowsWithVisible |= primitives.blockRows;
    traverse<kSamples, kEdges>(primitives, draw.scissored, hiZ, writer);
  }
}

}  // namespace

void drawDeferred(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  withSamplesAndEdges(
      draw, [&]<int kSamples, int kEdges>() { noteVisible<kSamples, kEdges>(tile, draw, begin, end); });
}

RASTRUM_WIDE_END
}  // namespace rastrum
