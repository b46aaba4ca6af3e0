// The formats that colour is written in. Every image here has straight alpha.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "raster/format.h"
#include "raster/image.h"
#include "raster/thread_pool.h"
#include "scene/file.h"

namespace rastrum {

// Rgba is raw: four bytes for each pixel, in rows from the top.
enum class PictureFormat : uint8_t { Png, Jpeg, WebP, Gif, Rgba };

struct EncoderOptions {
  PictureFormat format = PictureFormat::Png;
  int quality = 90;  // From 1 to 100, for JPEG and WebP. A WebP of 100 is lossless.
};

// Takes an extension without its dot, in any letter case.
PictureFormat parsePictureFormat(std::string_view text);
// A name with no extension, such as a device's, gets PNG. Throws if the extension is not a picture's.
PictureFormat pictureFormatOf(const std::filesystem::path& name);

Bytes encodePicture(const Image& image, const EncoderOptions& encoding, ThreadPool& threads);

// Takes a rendered picture, whose alpha is straight unless it has such a format. The name chooses the format.
void savePicture(const std::filesystem::path& path, Image picture, std::optional<Format> premultipliedAs,
                 ThreadPool& threads);

// An animation that loops for ever. Its frames are encoded on any threads, then appended in order.
class AnimationEncoder {
 public:
  virtual ~AnimationEncoder() = default;

  virtual Bytes encodeFrame(const Image& image) const = 0;
  // These two return the file's next bytes, so that it need not be kept in memory.
  virtual Bytes append(Bytes encoded, double endSeconds) = 0;
  virtual Bytes finish() = 0;
  // What stands before all those bytes. Its size is fixed, but its content is right only after finish().
  virtual Bytes lateHeader() const { return {}; }
};

// Null if the format has no animations.
std::unique_ptr<AnimationEncoder> makeAnimationEncoder(glm::ivec2 size, const EncoderOptions& encoding);

// For an encoder's callback, which must not throw. False if memory has run out.
bool tryToAppend(Bytes& file, ByteView bytes) noexcept;

// One for each format.
Bytes encodeJpeg(const Image& image, int quality);
Bytes encodeGif(const Image& image);
Bytes encodeWebP(const Image& image, int quality);
std::unique_ptr<AnimationEncoder> makeWebPEncoder(glm::ivec2 size, int quality);
std::unique_ptr<AnimationEncoder> makeGifEncoder(glm::ivec2 size);

}  // namespace rastrum
