// The decoders of images, behind one interface. decodeImage adds the file's name to their errors.
#pragma once

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum {

// Above this, an image gets its memory only once its data has proved sound.
constexpr int kHugeImagePixels = 1 << 25;

// For formats in which an image of one colour takes next to no bytes at any size.
constexpr size_t kAnyPixelsPerByte = size_t(kMaxImageSide) * kMaxImageSide;

struct ImageDecoder {
  // The size in the header, or zero if these bytes do not begin an image that this decoder reads.
  glm::ivec2 (*claimedSize)(ByteView bytes);

  // Writes that many pixels, in rows from the top.
  void (*decode)(ByteView bytes, glm::ivec2 size, Rgba8* pixels);

  // No sound file holds more, so a header that claims more is damaged.
  size_t mostPixelsPerByte;
};

inline void checkImageSize(glm::vec<2, int64_t> size) {
  if (size.x < 1 || size.y < 1 || size.x > kMaxImageSide || size.y > kMaxImageSide)
    throw Error("the image is {}x{}, and each side must be from 1 to {}", size.x, size.y, kMaxImageSide);
}

extern const ImageDecoder kAvifDecoder, kJpegDecoder, kKtx2Decoder, kWebpDecoder;
extern const ImageDecoder kStbDecoder;  // PNG, TGA, BMP, GIF and PNM.

}  // namespace rastrum
