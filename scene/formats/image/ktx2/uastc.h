// UASTC (Khronos Data Format Specification 1.4, "Universal ASTC Compressed Texture Images"). A block of 128
// bits holds pairs of endpoint colours, and for each texel a weight that blends one pair.
#pragma once

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum::ktx2 {

constexpr size_t kUastcBlockBytes = 16;

// `blocks` must hold all the blocks of an image of that size.
void decodeUastc(ByteView blocks, glm::ivec2 size, Rgba8* pixels);

}  // namespace rastrum::ktx2
