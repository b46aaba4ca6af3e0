#include "scene/image_file.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>
#include <cstring>
#include <memory>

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

template <class Pixel, class Load>
Grid<Pixel> decodeWithStb(ByteView bytes, std::string_view name, Load load) {
  glm::ivec2 size;
  int channels = 0;
  if (bytes.size() > INT_MAX ||
      !stbi_info_from_memory(bytes.data(), bytes.size(), &size.x, &size.y, &channels))
    throw Error("{}: not a PNG, JPEG, WebP, TGA, BMP, GIF or PNM image, or its header is damaged", name);
  size.y = std::abs(size.y);  // A BMP stored from the top has a negative height.
  checkSize(size, name);
  const std::unique_ptr<void, void (*)(void*)> pixels(
      load(bytes.data(), bytes.size(), &size.x, &size.y, &channels, Pixel::length()), stbi_image_free);
  if (!pixels) throw Error("{}: the image is damaged or cut short", name);
  Grid<Pixel> image(size);
  std::memcpy(image.pixels().data(), pixels.get(), image.pixels().size_bytes());
  return image;
}

}  // namespace

Image decodeImage(ByteView bytes, std::string_view name) {
  if (glm::ivec2 size; WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y))
    return decodeWebp(bytes, size, name);
  return decodeWithStb<Rgba8>(bytes, name, stbi_load_from_memory);
}

Image loadImage(const std::filesystem::path& path) { return decodeImage(readFile(path), path.string()); }

Grid<glm::vec3> decodeHdrImage(ByteView bytes, std::string_view name) {
  if (!asText(bytes).starts_with("#?")) throw Error("{}: not a Radiance .hdr image", name);
  return decodeWithStb<glm::vec3>(bytes, name, stbi_loadf_from_memory);
}

Grid<glm::vec3> loadHdrImage(const std::filesystem::path& path) {
  return decodeHdrImage(readFile(path), path.string());
}

}  // namespace rastrum
