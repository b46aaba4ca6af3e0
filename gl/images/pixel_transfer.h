// Where a rectangle of pixels lies in a program's memory or in a buffer object (sections 3.7 and 4.3.2).
#pragma once

#include <glm/vec3.hpp>

#include "gl/images/formats.h"
#include "raster/image_view.h"

namespace rastrum::gl {

class Buffer;

// What glPixelStorei sets, for one direction.
struct PixelStore {
  int alignment = 4, rowLength = 0, imageHeight = 0, skipPixels = 0, skipRows = 0, skipImages = 0;
};

// Offsets in bytes from the pointer that a call was given.
struct PixelAddressing {
  // With 2 dimensions, the store's image height and skipped images do not count.
  PixelAddressing(const PixelStore& store, int pixelBytes, glm::ivec3 size, int dimensions);

  size_t of(int x, int y, int z = 0) const { return first + z * imagePitch + y * rowPitch + x * pixelBytes; }

  size_t pixelBytes, rowPitch, imagePitch, first, end;
};

// With a buffer bound, a call's pointer is an offset. Throws unless `bytes` from there can be used.
size_t checkedOffset(const Buffer& buffer, const void* pointer, size_t bytes, int alignment);

// The bytes at the pointer, or in the unpack buffer if there is one. Null if there is neither.
const std::byte* bytesToUnpack(const Buffer* buffer, const void* pointer, size_t bytes, int alignment = 1);

// Fills `to` from rows of another layout. `as` stands for the layout of its own format.
void convertRows(const std::byte* from, ptrdiff_t rowPitch, const PixelLayout& layout, const ImageView& to,
                 const PixelLayout& as);

}  // namespace rastrum::gl
