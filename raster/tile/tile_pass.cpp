// The third pass: draws one tile, from its clear to its resolve, one draw after another.
#include <memory>
#include <optional>

#include "raster/fragment/visibility.h"
#include "raster/schedule/partial_render.h"
#include "raster/shader/watch.h"
#include "raster/target/load_store.h"
#include "raster/target/sorted_blending.h"
#include "raster/tile/routes.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

void drawRun(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end) {
  const bool isAlone = tile.hasLonePrimitive();
  if (draw.route == Route::Deferred && !isAlone) {
    drawDeferred(tile, draw, begin, end);
  } else if (draw.route == Route::Counted) {
    drawCounted(tile, draw, begin, end);
  } else {
    drawImmediately(tile, draw, begin, end, !isAlone);
  }
  if (draw.state.depth.write) tile.nearest.reset();
}

// Where the primitives end that are of the same draw as the one at `begin`.
uint32_t endOfDraw(const Tile& tile, uint32_t begin) {
  const uint32_t draw = tile.table.drawOf(begin);
  if (tile.table.drawOf(tile.primitiveCount - 1) == draw) return tile.primitiveCount;
  while (tile.table.drawOf(begin) == draw) ++begin;
  return begin;
}

// A run is the primitives of one draw, or of several that cover alike: see Schedule::firstAlike.
void drawTile(Tile& tile, std::span<const Draw> draws, const Schedule& schedule) {
  const uint32_t count = tile.primitiveCount;
  tile.runStarts.clear();
  for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
    const uint32_t index = tile.table.drawOf(begin), firstAlike = schedule.firstAlike(index);
    const Draw& draw = draws[index];
    // What was put off must be done before anything goes on top of it.
    if (draw.writtenAttachments != 0 && draw.readsColor) shadeVisible(tile, draws, begin);
    if (!tile.layers.isEmpty && schedule.sortedRow(index) != schedule.sortedRow(tile.table.drawOf(begin - 1)))
      blendLayers(tile, draw.samples);

    while (end < count && schedule.firstAlike(tile.table.drawOf(end)) == firstAlike) {
      if (draw.route == Route::Deferred) tile.runStarts.push_back(end);
      end = endOfDraw(tile, end);
    }
    drawRun(tile, draw, begin, end);
  }
  shadeVisible(tile, draws, count);
  if (count > 0) blendLayers(tile, draws[0].samples);
}

}  // namespace
RASTRUM_WIDE_END

template <>
void tilePass<kSimd>(const PartialRender& partial, int tileIndex, int thread) {
  std::unique_ptr<Tile>& memory = partial.workspace.tiles[thread];
  if (!memory) memory = std::make_unique_for_overwrite<Tile>();
  Tile& tile = *memory;

  if (partial.observer != nullptr) partial.observer->beginTile(thread);
  const size_t count = mergeBins(partial.workspace.bins, tileIndex, tile.primitives);
  if (count == 0 && storeUntouchedTile(partial, tileIndex, tile)) return;
  tile.primitiveCount = uint32_t(count);
  tile.table = {tile.primitives.data(), partial.workspace.records.data(),
                partial.workspace.schedule.primitiveIdBits()};

  std::optional<ShaderWatch> withoutMips;
  if (partial.frame.ignoresMips()) withoutMips.emplace().ignoresMips = true;

  beginTile(partial, tileIndex, tile);
  if (!tile.hasLonePrimitive() || !replacesWholeTile(tile, partial.draws[tile.table.drawOf(0)]))
    loadTile(partial, tileIndex, tile);
  drawTile(tile, partial.draws, partial.workspace.schedule);
  storeTile(partial, tileIndex, tile);
  if (partial.observer != nullptr) partial.observer->finished(tile, thread);
}

}  // namespace rastrum
