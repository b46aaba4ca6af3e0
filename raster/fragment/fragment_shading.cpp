#include "raster/fragment/fragment_shading.h"

#include <algorithm>

#include "raster/fragment/interpolation.h"
#include "raster/target/output.h"
#include "raster/trace/observer.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

void shadeQuads(Tile& tile, const Draw& draw, std::span<Quad> quads, const IntLanes* pixelIds) {
  size_t count = quads.size();
  for (Quad* all = quads.data(); count % kQuads != 0; ++count) {
    all[count] = all[count - 1];
    all[count].coverage = 0;
  }

  FragmentBatch batch{.draw = &draw,
                      .primitives = &tile.table,
                      .varyings = tile.varyings.data(),
                      .results = tile.results.data(),
                      .packsColor = draw.packsColor};
  const bool isWatched = tile.observer != nullptr && tile.observer->watchesFragments();
  const size_t packets = isWatched ? 1 : kBatchPackets;
  for (size_t done = 0; done < count; done += packets * kQuads) {
    batch.quads = quads.data() + done;
    if (pixelIds != nullptr) batch.pixelIds = pixelIds + done / kQuads;
    batch.packets = int(std::min(packets, (count - done) / kQuads));
    for (FragmentResult& result : std::span(batch.results, batch.packets)) {
      result.discarded = 0;
      result.written = result.integers = 0;
      result.hasDepth = false;
    }
    interpolate(batch, tile.varyings.data());
    if (isWatched) {
      tile.observer->shade(batch);
    } else {
      draw.shader.program->shadeFragments(draw.shader.uniforms, batch);
    }
    writeOutput(tile, batch);
  }
}

RASTRUM_WIDE_END
}  // namespace rastrum
