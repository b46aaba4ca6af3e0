#include <webp/decode.h>

#include "scene/formats/image/decoders.h"

namespace rastrum {
namespace {

glm::ivec2 webpSize(ByteView bytes) {
  glm::ivec2 size(0);
  return WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) ? size : glm::ivec2(0);
}

void decodeWebp(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), &pixels->r, size_t(size.x) * size.y * 4, size.x * 4))
    throw Error("the WebP image is damaged, cut short, animated or too large for the memory");
}

}  // namespace

// An image of one colour takes a few dozen bytes at any size.
const ImageDecoder kWebpDecoder{webpSize, decodeWebp, size_t(kMaxImageSide) * kMaxImageSide};

}  // namespace rastrum
