#include "scene/straight_alpha.h"

#include <algorithm>

#include "raster/texture.h"

namespace rastrum {
namespace {

// The straight byte for each premultiplied one, across, under each alpha, down.
Image straightSrgbBytes() {
  FloatImage light({256, 256});
  for (int alpha = 1; alpha < 256; ++alpha)
    for (int byte = 0; byte < 256; ++byte)
      light(byte, alpha).r = srgbToLinear(uint8_t(byte)) * 255 / float(alpha);
  Image bytes(light.size());
  copyPixels(viewOf(light), viewOf(bytes, Format::Srgb8Alpha8));
  return bytes;
}

uint8_t straighten(uint8_t byte, uint8_t alpha, Format format) {
  if (format != Format::Srgb8Alpha8) return uint8_t(std::min((byte * 255 + alpha / 2) / alpha, 255));
  static const Image kStraight = straightSrgbBytes();
  return kStraight(byte, alpha).r;
}

}  // namespace

void straightenAlpha(Image& image, Format format) {
  for (Rgba8& pixel : image.pixels()) {
    if (pixel.a == 0 || pixel.a == 255) continue;
    for (int i = 0; i < 3; ++i) pixel[i] = straighten(pixel[i], pixel.a, format);
  }
}

}  // namespace rastrum
