// From images to a program's memory or its pack buffer (section 4.3.2; OpenGL 4.6, section 18.2).
#pragma once

#include "gl/images/image.h"
#include "gl/images/pixel_transfer.h"

namespace rastrum::gl {

// The bytes at the pointer, or in the pack buffer if there is one. Null if there is neither.
std::byte* bytesToPack(Context& context, void* pointer, size_t bytes, int alignment = 1);

class Download {
 public:
  // Throws unless there is room for so many pixels.
  Download(Context& context, const ClientFormat& client, glm::ivec3 size, int dimensions, void* pointer);

  // Puts part of an image at a place among the pixels. Depth must come before its stencil.
  void pack(const Image& image, Aspect aspect, const ClippedRectangle& part, glm::ivec3 place) const;

  // Only glReadPixels does these to colours.
  bool clamps = false, sumsLuminance = false;

 private:
  Context& context_;
  ClientFormat client_;
  PixelAddressing addressing_;
  std::byte* bytes_;
};

}  // namespace rastrum::gl
