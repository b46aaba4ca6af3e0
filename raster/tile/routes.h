// The two ways from a run of a tile's primitives, from `begin` up to `end`, to its samples. See Route.
#pragma once

#include "raster/draw.h"
#include "raster/simd/native.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The textbook's way: test each sample, and shade and write what passes, in order.
// Unless the depth that it writes `isReadLater`, a test that is sure to pass may be left out.
void drawImmediately(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end, bool isReadLater);

// For opaque draws: test each sample, and only note the primitive that is in front. fragment/visibility.h
// shades those later.
void drawDeferred(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end);

// For traces: test each sample, and tell the tile's observer the sums.
void drawCounted(Tile& tile, const Draw& draw, uint32_t begin, uint32_t end);

// Whether the tile's one primitive is sure to replace all its samples, so that they need no clear and no
// load.
bool replacesWholeTile(Tile& tile, const Draw& draw);

// Calls body.template operator()<samples, edges>() with those of the draw.
template <class Body>
RASTRUM_INLINE void withSamplesAndEdges(const Draw& draw, const Body& body) {
  if (draw.samples == 1)
    return draw.drawnCorners == 3 ? body.template operator()<1, 3>() : body.template operator()<1, 4>();
  return draw.drawnCorners == 3 ? body.template operator()<kMaxSamples, 3>()
                                : body.template operator()<kMaxSamples, 4>();
}

RASTRUM_WIDE_END
}  // namespace rastrum
