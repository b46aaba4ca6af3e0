#include "scene/image_file.h"

#include <stb_image.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>
#include <optional>

namespace rastrum {
namespace {

void checkSize(glm::ivec2 size, std::string_view name) {
  if (size.x < 1 || size.y < 1 || size.x > kMaxImageSide || size.y > kMaxImageSide)
    throw Error("{}: the image is {}x{}, and each side must be from 1 to {}", name, size.x, size.y,
                kMaxImageSide);
}

Image decodeWebp(ByteView bytes, glm::ivec2 size, std::string_view name) {
  checkSize(size, name);
  Image image(size);
  if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), &image(0, 0).r, image.pixels().size_bytes(),
                          size.x * 4))
    throw Error("{}: the WebP image is damaged, cut short or animated", name);
  return image;
}

// Spares the memory and time that a damaged header would ask for.
void checkPlausible(glm::ivec2 size, ByteView bytes, size_t mostPixelsPerByte, std::string_view name) {
  checkSize(size, name);
  if (size_t(size.x) * size.y > bytes.size() * mostPixelsPerByte)
    throw Error("{}: the image is cut short: {} bytes cannot hold {}x{} pixels", name, bytes.size(), size.x,
                size.y);
}

// libjpeg-turbo is twice as fast as stb_image, and its accurate transform gives the same bytes with any SIMD
// instructions or none. It does not turn CMYK into RGB: for that, and for other formats, this gives nothing.
std::optional<Image> decodeJpeg(ByteView bytes, std::string_view name) {
  if (!asText(bytes).starts_with("\xFF\xD8")) return std::nullopt;
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) throw std::bad_alloc();
  glm::ivec2 size(0);
  int subsampling = 0, colorSpace = TJCS_CMYK;
  tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &size.x, &size.y, &subsampling, &colorSpace);
  if (colorSpace != TJCS_YCbCr && colorSpace != TJCS_RGB && colorSpace != TJCS_GRAY) return std::nullopt;

  checkPlausible(size, bytes, 8 * 8 * 8 * 4, name);  // A block of 8x8 takes at least a bit.
  Image image(size);
  if (tjDecompress2(decoder.get(), bytes.data(), bytes.size(), &image(0, 0).r, size.x, 0, size.y, TJPF_RGBA,
                    TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) == 0)
    return image;
  // Cameras' files draw harmless warnings, such as for padding. An early end is only a warning too.
  const std::string_view cause = tjGetErrorStr2(decoder.get());
  if (tjGetErrorCode(decoder.get()) == TJERR_WARNING && cause.find("remature end") == std::string_view::npos)
    return image;
  throw Error("{}: the JPEG image is damaged or cut short: {}", name, cause);
}

// stb_image makes up the pixels of a TGA, BMP or PNM file that ends early. Feeding it the bytes shows when.
struct StbFeed {
  ByteView rest;
  size_t readAhead = 0;  // The size of its first request. Only such a request may fall short.
  bool ranOut = false;

  size_t advance(size_t count) {
    count = std::min(count, rest.size());
    rest = rest.subspan(count);
    return count;
  }

  static int read(void* self, char* out, int size) {
    StbFeed& feed = *static_cast<StbFeed*>(self);
    if (feed.readAhead == 0) feed.readAhead = size;
    const uint8_t* from = feed.rest.data();
    const size_t count = feed.advance(size);
    feed.ranOut |= count < size_t(size) && (count == 0 || size_t(size) != feed.readAhead);
    std::memcpy(out, from, count);
    return int(count);
  }
  static void skip(void* self, int count) { static_cast<StbFeed*>(self)->advance(count); }
  static int atEnd(void* self) { return static_cast<StbFeed*>(self)->rest.empty(); }
};

Image decodeWithStb(ByteView bytes, std::string_view name) {
  // stb_image never returns from a Radiance file that is cut short.
  if (asText(bytes).starts_with("#?"))
    throw Error("{}: a Radiance .hdr image can be a sky, but not a texture", name);
  glm::ivec2 size = claimedImageSize(bytes);
  if (size == glm::ivec2(0))
    throw Error("{}: not a PNG, JPEG, WebP, TGA, BMP, GIF or PNM image, or its header is damaged", name);
  checkPlausible(size, bytes, 8 * 1032, name);  // One bit per pixel, at deflate's best ratio.
  int channels = 0;
  StbFeed feed{bytes};
  const stbi_io_callbacks callbacks{StbFeed::read, StbFeed::skip, StbFeed::atEnd};
  const std::unique_ptr<void, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&callbacks, &feed, &size.x, &size.y, &channels, 4), stbi_image_free);
  if (!pixels || feed.ranOut) throw Error("{}: the image is damaged or cut short", name);
  Image image(size);
  std::memcpy(image.pixels().data(), pixels.get(), image.pixels().size_bytes());
  return image;
}

}  // namespace

glm::ivec2 claimedImageSize(ByteView bytes) {
  glm::ivec2 size(0);
  int channels = 0;
  const int length = int(std::min<size_t>(bytes.size(), INT_MAX));
  const bool known = WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) ||
                     stbi_info_from_memory(bytes.data(), length, &size.x, &size.y, &channels);
  // A BMP stored from the top has a negative height.
  return known ? glm::ivec2(size.x, std::abs(std::max(size.y, -INT_MAX))) : glm::ivec2(0);
}

Image decodeImage(ByteView bytes, std::string_view name) {
  if (glm::ivec2 size; WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y))
    return decodeWebp(bytes, size, name);
  if (std::optional<Image> image = decodeJpeg(bytes, name)) return std::move(*image);
  return decodeWithStb(bytes, name);
}

Image loadImage(const std::filesystem::path& path) { return decodeImage(readFile(path), path.string()); }

}  // namespace rastrum
