#include <webp/decode.h>

#include "scene/formats/image/decoders.h"

namespace rastrum {
namespace {

glm::ivec2 webpSize(ByteView bytes) {
  glm::ivec2 size(0);
  return WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) ? size : glm::ivec2(0);
}

void decodeWebp(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  WebPDecoderConfig config;
  if (!WebPInitDecoderConfig(&config)) throw Error("libwebp has another version than rastrum was built for");
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {&pixels->r, size.x * 4, size_t(size.x) * size.y * 4};
  const VP8StatusCode status = WebPDecode(bytes.data(), bytes.size(), &config);
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) throw Error("the WebP image is damaged, cut short or animated");
}

}  // namespace

const ImageDecoder kWebpDecoder{webpSize, decodeWebp, kAnyPixelsPerByte};

}  // namespace rastrum
