#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>

#include "app/formats/picture.h"

namespace rastrum {
namespace {

Bytes takeFromWebP(const uint8_t* bytes, size_t size) {
  const std::unique_ptr<void, decltype(&WebPFree)> owner(const_cast<uint8_t*>(bytes), WebPFree);
  return {bytes, bytes + size};
}

// Each frame is a whole picture of its own, so that frames can be encoded side by side.
class WebPMovie : public Movie {
 public:
  WebPMovie(glm::ivec2 size, int quality) : quality_(quality) {
    const WebPMuxAnimParams endless{.bgcolor = 0, .loop_count = 0};
    check(WebPMuxSetAnimationParams(mux_.get(), &endless));
    check(WebPMuxSetCanvasSize(mux_.get(), size.x, size.y));
  }

  Bytes pack(const Image& image) const override { return encodeWebP(image, quality_); }

  void append(Bytes packed, double startSeconds, double endSeconds) override {
    const long milliseconds = std::lround(endSeconds * 1000) - std::lround(startSeconds * 1000);
    const WebPMuxFrameInfo frame{.bitstream = {packed.data(), packed.size()},
                                 .duration = int(std::max(milliseconds, 1L)),
                                 .id = WEBP_CHUNK_ANMF,
                                 .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                 .blend_method = WEBP_MUX_NO_BLEND};
    check(WebPMuxPushFrame(mux_.get(), &frame, /*copy_data=*/1));
  }

  Bytes finish() override {
    WebPData file{};
    check(WebPMuxAssemble(mux_.get(), &file));
    return takeFromWebP(file.bytes, file.size);
  }

 private:
  static void check(WebPMuxError result) {
    if (result != WEBP_MUX_OK) throw Error("cannot make a WebP animation: libwebp's error {}", int(result));
  }

  std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux_{WebPMuxNew(), WebPMuxDelete};
  int quality_;
};

}  // namespace

Bytes encodeWebP(const Image& image, int quality) {
  const int width = image.width(), height = image.height();
  if (std::max(width, height) > WEBP_MAX_DIMENSION)
    throw Error("a WebP cannot be {}x{}: its longest side is {}", width, height, WEBP_MAX_DIMENSION);
  const uint8_t* pixels = &image(0, 0).r;
  uint8_t* file = nullptr;
  const size_t size = quality == 100
                          ? WebPEncodeLosslessRGBA(pixels, width, height, 4 * width, &file)
                          : WebPEncodeRGBA(pixels, width, height, 4 * width, float(quality), &file);
  if (size == 0) throw Error("cannot encode a WebP of {}x{}", width, height);
  return takeFromWebP(file, size);
}

std::unique_ptr<Movie> startWebPMovie(glm::ivec2 size, int quality) {
  return std::make_unique<WebPMovie>(size, quality);
}

}  // namespace rastrum
