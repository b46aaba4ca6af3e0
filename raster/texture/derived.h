// What is worked out from a texture's texels.
#pragma once

#include "raster/blit.h"
#include "raster/simd/target.h"
#include "raster/texture.h"

namespace rastrum {

// The border of one layer, where it shows the texels from `low` to just before `high`. For a cube, that is
// the borders of all its faces, which show each other.
void fillBorder(Texture& texture, int level, int layer, glm::ivec2 low, glm::ivec2 high);

// Writes some rows of one layer of `level`, by filtering the level before it.
template <Simd>
void downsample(Texture& texture, int level, int layer, int firstRow, int endRow);

// Some rows of what stretchPixels() makes.
template <Simd>
void stretchRows(const StretchSource& from, const PixelRows<std::byte>& to, int width, int firstRow,
                 int endRow);

// Follows each of `count` bytes with the one that is `pitch` bytes on.
template <Simd>
void interleaveRows(const std::byte* from, size_t pitch, size_t count, std::byte* to);

}  // namespace rastrum
