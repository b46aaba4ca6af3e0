// Copies of a rectangle of pixels, converted or stretched, on several threads. They take a PixelLayout where
// copyPixels() takes a Format, so that a caller can leave channels out or describe pixels of its own.
#pragma once

#include "raster/texture.h"

namespace rastrum {

template <class Byte>
struct PixelRows {
  Byte* first;
  ptrdiff_t pitch;  // In bytes, and negative where the rows run backwards in memory.
  PixelLayout layout;
};

// The two must not overlap. Only integers can become integers.
void convertRows(const PixelRows<const std::byte>& from, const PixelRows<std::byte>& to, glm::ivec2 size,
                 ThreadPool* threads = nullptr);

// One sample of one level and layer, and where each pixel of the result lies in it.
struct StretchSource {
  const Texture& texture;
  int level, layer;
  PixelLayout layout;  // The texture's, perhaps without some channels.
  // In texels: the centre of the first pixel, and the way to the next, which may be backwards. What lies
  // beyond the edge reads as the edge.
  glm::dvec2 start, step;
  Filter filter;  // Integers need Nearest.
};

void stretchPixels(const StretchSource& from, const PixelRows<std::byte>& to, glm::ivec2 size,
                   ThreadPool* threads = nullptr);

}  // namespace rastrum
