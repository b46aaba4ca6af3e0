// ETC1S under BasisLZ (KTX 2.0, "BasisLZ Global Data" and "BasisLZ/ETC1S Bitstream Specification"). A block
// is two indices into the file's codebooks: an endpoint, which gives four colours, and a selector, which
// picks one of them for each texel. A slice codes those indices for a whole image.
#pragma once

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum::ktx2 {

// Decodes the first of the file's `imageCount` images, whose slices are in `level`. A second one becomes
// alpha.
void decodeEtc1s(ByteView globalData, size_t imageCount, ByteView level, glm::ivec2 size, Rgba8* pixels);

}  // namespace rastrum::ktx2
