// libwebp encodes each picture. Its muxer would hold a whole animation in memory, so the chunks around the
// frames are written here, after the WebP Container Specification.
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>

#include "app/formats/frame_pacer.h"
#include "app/formats/picture.h"

namespace rastrum {
namespace {

constexpr size_t kChunkHeaderSize = 8, kRiffHeaderSize = 12, kVp8xSize = 10, kAnimSize = 6, kAnmfSize = 16;

void appendField(Bytes& bytes, size_t number, int byteCount) {
  for (int byte = 0; byte < byteCount; ++byte) bytes.push_back(uint8_t(number >> (8 * byte)));
}

void beginRiffChunk(Bytes& bytes, std::string_view tags, size_t size) {
  std::ranges::copy(tags, std::back_inserter(bytes));
  appendField(bytes, size, 4);
}

// Each frame is a whole picture of its own, so that frames can be encoded side by side.
class WebPEncoder : public AnimationEncoder {
 public:
  WebPEncoder(glm::ivec2 size, int quality) : size_(size), quality_(quality) {}

  Bytes encodeFrame(const Image& image) const override { return encodeWebP(image, quality_); }

  Bytes append(Bytes still, double endSeconds) override {
    constexpr size_t kLargestRiff = (size_t{1} << 32) - 10;
    constexpr int kReplacesCanvas = 2;  // Not blended over the frame before.
    const std::optional<long> delay = pacer_.nextDelay(endSeconds);
    if (!delay) return {};

    WebPBitstreamFeatures features{};
    WebPGetFeatures(still.data(), still.size(), &features);
    hasAlpha_ |= features.has_alpha != 0;
    ByteView chunks = ByteView(still).subspan(kRiffHeaderSize);
    if (asText(chunks).starts_with("VP8X")) chunks = chunks.subspan(kChunkHeaderSize + kVp8xSize);

    Bytes frame;
    beginRiffChunk(frame, "ANMF", kAnmfSize + chunks.size());
    appendField(frame, 0, 6);  // Its corner.
    appendSize(frame);
    appendField(frame, *delay, 3);
    appendField(frame, kReplacesCanvas, 1);
    frame.insert(frame.end(), chunks.begin(), chunks.end());
    riffSize_ += frame.size();
    if (riffSize_ > kLargestRiff) throw Error("a WebP cannot pass 4 GiB; put {{frame}} in its name");
    return frame;
  }

  Bytes finish() override { return {}; }

  Bytes lateHeader() const override {
    constexpr int kAnimationFlag = 0x02, kAlphaFlag = 0x10;
    Bytes header;
    beginRiffChunk(header, "RIFF", riffSize_);
    beginRiffChunk(header, "WEBPVP8X", kVp8xSize);
    appendField(header, kAnimationFlag | (hasAlpha_ ? kAlphaFlag : 0), 4);
    appendSize(header);
    beginRiffChunk(header, "ANIM", kAnimSize);
    appendField(header, 0, kAnimSize);  // A clear background, and no end to the looping.
    return header;
  }

 private:
  void appendSize(Bytes& bytes) const {
    for (const int side : {size_.x, size_.y}) appendField(bytes, side - 1, 3);
  }

  glm::ivec2 size_;
  int quality_;
  FramePacer pacer_{1000, 0xFFFFFF};  // Milliseconds, in three bytes.
  bool hasAlpha_ = false;
  size_t riffSize_ = kRiffHeaderSize + kChunkHeaderSize + kVp8xSize + kAnimSize;
};

// These efforts take under half the time of libwebp's defaults, for a few per cent more bytes.
WebPConfig webPConfig(int quality) {
  WebPConfig config;
  if (WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, float(quality)) == 0)
    throw Error("this libwebp is not the version that rastrum was built for");
  config.method = 2;
  if (quality == 100) {
    WebPConfigLosslessPreset(&config, 1);
    config.exact = 1;  // Or else the colour of a clear pixel is lost.
  }
  return config;
}

}  // namespace

Bytes encodeWebP(const Image& image, int quality) {
  const int width = image.width(), height = image.height();
  if (std::max(width, height) > WEBP_MAX_DIMENSION)
    throw Error("a WebP cannot be {}x{}: its longest side is {}", width, height, WEBP_MAX_DIMENSION);
  const WebPConfig config = webPConfig(quality);
  Bytes file;
  WebPPicture picture;
  if (WebPPictureInit(&picture) == 0)
    throw Error("this libwebp is not the version that rastrum was built for");
  const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
  picture.use_argb = config.lossless;
  picture.width = width;
  picture.height = height;
  picture.custom_ptr = &file;
  picture.writer = [](const uint8_t* bytes, size_t count, const WebPPicture* from) {
    return int(tryToAppend(*static_cast<Bytes*>(from->custom_ptr), {bytes, count}));
  };
  if (WebPPictureImportRGBA(&picture, &image(0, 0).r, 4 * width) != 0 && WebPEncode(&config, &picture) != 0)
    return file;
  const WebPEncodingError cause = picture.error_code;
  if (cause == VP8_ENC_ERROR_PARTITION0_OVERFLOW || cause == VP8_ENC_ERROR_PARTITION_OVERFLOW)
    throw Error("a lossy WebP cannot hold this much detail at {}x{}; try --quality=100", width, height);
  throw std::bad_alloc();  // The settings and the size are known to be right.
}

std::unique_ptr<AnimationEncoder> makeWebPEncoder(glm::ivec2 size, int quality) {
  return std::make_unique<WebPEncoder>(size, quality);
}

}  // namespace rastrum
