#include "raster/fragment/quad_sorting.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A counting sort: count, add up, place.
Quad* sortQuads(Tile& tile, VisibleQuads quads, uint32_t endPrimitive) {
  const std::vector<uint32_t>& starts = tile.runStarts;
  tile.places.ensureSize(endPrimitive);
  uint32_t* const places = tile.places.data();
  std::fill(places + starts[0], places + endPrimitive, 0);
  // A quad's rank is how many of its primitive's come before it.
  uint16_t ranks[kTileSide * kTileSide * kMaxSamples];
  const auto forEachPiece = [&](const auto& visit) RASTRUM_INLINE_LAMBDA {
    uint16_t* rank = ranks;
    for (const Quad* block = quads.blocks; block != quads.loose; block += kQuads)
      visit(std::span<const Quad, kQuads>(block, kQuads), *rank++);
    for (const Quad* quad = quads.loose; quad != quads.end; ++quad)
      visit(std::span<const Quad, 1>(quad, 1), *rank++);
  };
  forEachPiece([&](auto piece, uint16_t& rank) {
    uint32_t& count = places[piece[0].primitive()];
    rank = uint16_t(std::exchange(count, count + piece.size()));
  });

  tile.runEnds.clear();
  uint32_t total = 0;
  for (size_t run = 0; run < starts.size(); ++run, total = paddedToPackets(total)) {
    for (uint32_t& place : std::span(places + starts[run], places + endOfRun(tile, run, endPrimitive)))
      total += std::exchange(place, total);
    tile.runEnds.push_back(total);
  }

  tile.sortedQuads.ensureSize(total);
  Quad* const sorted = tile.sortedQuads.data();
  forEachPiece([&](auto piece, uint16_t rank) {
    std::memcpy(sorted + places[piece[0].primitive()] + rank, piece.data(), piece.size_bytes());
  });
  return sorted;
}

RASTRUM_WIDE_END
}  // namespace rastrum
