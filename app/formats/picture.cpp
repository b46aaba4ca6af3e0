#include "app/formats/picture.h"

#include "app/formats/png.h"
#include "app/io/output_file.h"
#include "scene/straight_alpha.h"
#include "scene/text/typed_value.h"

namespace rastrum {

PictureFormat parsePictureFormat(std::string_view text) {
  using enum PictureFormat;
  constexpr std::string_view kNames[] = {"png", "jpg", "jpeg", "webp", "gif", "rgba"};
  constexpr PictureFormat kFormats[] = {Png, Jpeg, Jpeg, WebP, Gif, Rgba};
  return kFormats[parseChoice(text, kNames)];
}

PictureFormat pictureFormatOf(const std::filesystem::path& name) try {
  return name.has_extension() ? parsePictureFormat(name.extension().string().substr(1)) : PictureFormat::Png;
} catch (const Error&) {
  throw Error("{}: a picture's name must end in .png, .jpg, .webp, .gif or .rgba", name.string());
}

Bytes encodePicture(const Image& image, const EncoderOptions& encoding, ThreadPool& threads) {
  switch (encoding.format) {
    case PictureFormat::Png: return encodePng(image, threads);
    case PictureFormat::Jpeg: return encodeJpeg(image, encoding.quality);
    case PictureFormat::WebP: return encodeWebP(image, encoding.quality);
    case PictureFormat::Gif: return encodeGif(image);
    case PictureFormat::Rgba: break;
  }
  const auto* bytes = reinterpret_cast<const uint8_t*>(image.pixels().data());
  return {bytes, bytes + image.pixels().size_bytes()};
}

void savePicture(const std::filesystem::path& path, Image picture, std::optional<Format> premultipliedAs,
                 ThreadPool& threads) {
  if (premultipliedAs) straightenAlpha(picture, *premultipliedAs);
  writeFile(path, encodePicture(picture, {pictureFormatOf(path)}, threads));
}

std::unique_ptr<AnimationEncoder> makeAnimationEncoder(glm::ivec2 size, const EncoderOptions& encoding) {
  if (encoding.format == PictureFormat::WebP) return makeWebPEncoder(size, encoding.quality);
  if (encoding.format == PictureFormat::Gif) return makeGifEncoder(size);
  return nullptr;
}

bool tryToAppend(Bytes& file, ByteView bytes) noexcept try {
  file.insert(file.end(), bytes.begin(), bytes.end());
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

}  // namespace rastrum
