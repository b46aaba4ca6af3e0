// A model's images stay encoded until they are drawn, so that only those in use cost time and memory.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "raster/image.h"
#include "scene/file.h"

namespace rastrum {

// Pixels that a reader had to decode. The first to need them takes them, so they are neither decoded nor held
// twice.
class KeptPixels {
 public:
  explicit KeptPixels(Image pixels) : pixels_(std::move(pixels)) {}

  // For the reader alone.
  const Image& peek() const { return pixels_; }

  // Empty from the second time on.
  Image take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(pixels_, {});
  }

 private:
  std::mutex mutex_;
  Image pixels_;
};

// An image file: either its bytes, or a path which the model was allowed to reach.
struct EncodedImage {
  std::string name;  // For messages.
  Bytes bytes;
  std::filesystem::path path;
  std::shared_ptr<KeptPixels> kept;  // Usually null.
};

// Where a picture holds one number for each pixel.
enum class ScalarChannel : uint8_t { Red, Green, Blue, Alpha, Luminance, AlphaOrLuminance };

// Turns AlphaOrLuminance into Alpha if the image has any transparency, and otherwise into Luminance.
ScalarChannel settledFor(const Image& image, ScalarChannel channel);

// Luminance has the weights of ITU-R BT.709, in 65,536ths.
inline uint8_t scalarOf(Rgba8 pixel, ScalarChannel channel) {
  if (channel <= ScalarChannel::Alpha) return pixel[int(channel)];
  return uint8_t((13933 * pixel.r + 46871 * pixel.g + 4732 * pixel.b + 32768) >> 16);
}

// A picture that fills one channel. MTL keeps opacity, roughness and metalness in files of their own.
struct ChannelMap {
  int channel = 0;
  EncodedImage image;
  ScalarChannel from = ScalarChannel::AlphaOrLuminance;
};

struct ModelImage {
  EncodedImage source;  // With neither bytes nor a path, white.
  std::vector<ChannelMap> channelMaps;
  std::optional<ScalarChannel> heights;  // Of a bump map, which becomes a normal map,
  bool mayHoldNormals = false;           // unless this is set and it looks like one already.
  std::shared_ptr<const Image> pixels;   // A program's own, in place of all that.
};

// How many pixels the headers of its files promise. A file that cannot be read counts as none.
uint64_t claimedPixels(const ModelImage& image);

// Throws if a model's textures may not have that many pixels in all.
void checkTexturePixelCount(uint64_t pixels);

// The pixels, as a glTF material would hold them. Any thread may call this. Throws if a file is damaged.
// See scene/image_file.h for `spare`.
Image decodeImage(const ModelImage& image, Image spare = {});

}  // namespace rastrum
