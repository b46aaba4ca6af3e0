#include "scene/image_file.h"

#include <algorithm>

#include "scene/formats/file_errors.h"
#include "scene/formats/image/decoders.h"

namespace rastrum {
namespace {

struct ImageHeader {
  const ImageDecoder* decoder = nullptr;
  glm::ivec2 size{0};
};

ImageHeader readImageHeader(ByteView bytes) {
  // TGA has no signature, so its decoder comes last.
  for (const ImageDecoder* decoder :
       {&kJpegDecoder, &kWebpDecoder, &kKtx2Decoder, &kAvifDecoder, &kStbDecoder})
    if (const glm::ivec2 size = decoder->claimedSize(bytes); size != glm::ivec2(0)) return {decoder, size};
  return {};
}

Image decodePixels(ByteView bytes, Image spare) {
  const auto [decoder, size] = readImageHeader(bytes);
  if (!decoder && asText(bytes).starts_with("#?"))
    throw Error("a Radiance .hdr image can be a sky, but not a texture");
  if (!decoder) throw Error("not {}, or its header is damaged", kImageFormats);
  checkImageSize(size);
  const size_t count = size_t(size.x) * size.y;
  if (count > bytes.size() * decoder->mostPixelsPerByte)
    throw Error("the image is cut short: {} bytes cannot hold {}x{} pixels", bytes.size(), size.x, size.y);

  if (!spare.empty() && spare.size() == size) {
    decoder->decode(bytes, size, spare.pixels().data());
    return spare;
  }
  spare = {};
  // An Image writes all its memory at once, and this array only what is decoded.
  if (count > kHugeImagePixels) {
    LargeArray<Rgba8> pixels(count);
    decoder->decode(bytes, size, pixels.data());
    Image image(size);
    std::copy_n(pixels.data(), count, image.pixels().data());
    return image;
  }
  Image image(size);
  decoder->decode(bytes, size, image.pixels().data());
  return image;
}

}  // namespace

glm::ivec2 claimedImageSize(ByteView bytes) { return readImageHeader(bytes).size; }

glm::ivec2 claimedImageSize(const std::filesystem::path& path) {
  // Thumbnails and colour profiles may come before the size.
  constexpr size_t kUsualHeader = 16 << 10;
  const glm::ivec2 size = claimedImageSize(readFile(path, kUsualHeader));
  return size != glm::ivec2(0) ? size : claimedImageSize(readFile(path));
}

Image decodeImage(ByteView bytes, std::string_view name, Image spare) {
  std::string fault;
  Image image = withFileName(name, [&] {
    try {
      return decodePixels(bytes, std::move(spare));
    } catch (const Error& error) {
      fault = error.what();
      return Image();
    }
  });
  if (image.empty()) throw BadImage("{}: {}", name, fault);
  return image;
}

Image loadImage(const std::filesystem::path& path, Image spare) {
  return decodeImage(readFile(path), path.string(), std::move(spare));
}

}  // namespace rastrum
