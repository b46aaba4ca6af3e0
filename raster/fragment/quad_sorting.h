// A packet has one shader, and is cheapest with one primitive. So a tile's visible quads are sorted by
// primitive, which is by draw too.
#pragma once

#include "raster/simd/native.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Where the primitives of one waiting draw end. The last one's end at `endPrimitive`.
inline uint32_t endOfRun(const Tile& tile, size_t run, uint32_t endPrimitive) {
  return run + 1 < tile.runStarts.size() ? tile.runStarts[run + 1] : endPrimitive;
}

// Blocks that show one primitive come first, and are moved about as one.
struct VisibleQuads {
  Quad *blocks, *loose, *end;
};

// A draw's run of quads fills whole packets.
constexpr uint32_t paddedToPackets(uint32_t quads) { return (quads + kQuads - 1) / kQuads * kQuads; }

// Returns the sorted quads, with room to pad each draw's run, and puts the ends of the runs in Tile::runEnds.
Quad* sortQuads(Tile& tile, VisibleQuads quads, uint32_t endPrimitive);

RASTRUM_WIDE_END
}  // namespace rastrum
