// Output: shaded quads in, changes to the tile's samples out. One colour goes to all the covered samples of
// its pixel, after the tests if they had to wait for the shader, and through blending if the draw asks for
// it.
#pragma once

#include "raster/program.h"
#include "raster/simd/native.h"
#include "raster/tile/tile.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

void writeOutput(Tile& tile, const FragmentBatch& batch);

RASTRUM_WIDE_END
}  // namespace rastrum
