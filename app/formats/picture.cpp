#include "app/formats/picture.h"

#include "app/formats/png.h"
#include "scene/typed_value.h"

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

Bytes encodePicture(const Image& image, const Encoding& encoding, ThreadPool& threads) {
  switch (encoding.format) {
    case PictureFormat::Png: return encodePng(image, threads);
    case PictureFormat::Jpeg: return encodeJpeg(image, encoding.quality);
    case PictureFormat::WebP: return encodeWebP(image, encoding.quality);
    case PictureFormat::Gif: {
      const auto still = startGifMovie(image.size());
      still->append(still->pack(image), 0, 1);
      return still->finish();
    }
    case PictureFormat::Rgba: break;
  }
  const auto* bytes = reinterpret_cast<const uint8_t*>(image.pixels().data());
  return {bytes, bytes + image.pixels().size_bytes()};
}

std::unique_ptr<Movie> startMovie(glm::ivec2 size, const Encoding& encoding) {
  if (encoding.format == PictureFormat::WebP) return startWebPMovie(size, encoding.quality);
  if (encoding.format == PictureFormat::Gif) return startGifMovie(size);
  return nullptr;
}

}  // namespace rastrum
