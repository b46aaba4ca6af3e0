// Where a rectangle of pixels lies in a program's memory or in a buffer object (sections 3.7 and 4.3.2).
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "gl/images/formats.h"

namespace rastrum::gl {

class Buffer;

// What glPixelStorei sets, for one direction.
struct PixelStore {
  int alignment = 4, rowLength = 0, imageHeight = 0, skipPixels = 0, skipRows = 0, skipImages = 0;
  int swapsBytes = 0, isLsbFirst = 0;  // The second is for bitmaps, so it changes nothing.
};

// Offsets in bytes from the pointer that a call was given.
struct PixelAddressing {
  // Throws if no memory could be so large. With 2 dimensions, the store's image height and skipped images do
  // not count.
  PixelAddressing(const PixelStore& store, int pixelBytes, glm::ivec3 size, int dimensions);

  size_t of(int x, int y, int z = 0) const { return first + z * imagePitch + y * rowPitch + x * pixelBytes; }

  size_t of(glm::ivec3 place) const { return of(place.x, place.y, place.z); }

  size_t pixelBytes, rowPitch, imagePitch, first, end;
};

// The part of a rectangle that lies within an image.
struct ClippedRectangle {
  ClippedRectangle(glm::ivec2 wantedCorner, glm::ivec2 wantedSize, glm::ivec2 imageSize);
  bool isEmpty() const { return size.x == 0 || size.y == 0; }

  glm::ivec2 corner, size;
  glm::ivec2 skipped;  // From the corner that was wanted.
};

// Reverses the bytes of each value.
void swapBytes(std::span<std::byte> bytes, int valueBytes);

// With a buffer bound, a call's pointer is an offset. Throws unless `bytes` from there can be used.
size_t checkedOffset(const Buffer& buffer, const void* pointer, size_t bytes, int alignment);

// The bytes at the pointer, or in the unpack buffer if there is one. Null if there is neither.
const std::byte* bytesToUnpack(const Buffer* buffer, const void* pointer, size_t bytes, int alignment = 1);

}  // namespace rastrum::gl
