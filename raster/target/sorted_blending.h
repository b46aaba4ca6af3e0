// Order-independent transparency, for BlendOrder::ByDepth. Fragments that pass their tests are kept, and each
// sample then blends its own from far to near. Those at the same depth keep the order in which they were
// drawn. Carpenter, "The A-buffer, an Antialiased Hidden Surface Method", 1984.
#pragma once

#include <array>

#include "raster/draw.h"
#include "raster/simd/native.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// `passed` has the lanes to keep, for each sample.
void addToLayers(Tile& tile, const Draw& draw, const Quad* quads, const FragmentResult& result,
                 const std::array<LaneBits, kMaxSamples>& passed);

// Blends all that is waiting into the first colour attachment.
void blendLayers(Tile& tile, int samples);

RASTRUM_WIDE_END
}  // namespace rastrum
