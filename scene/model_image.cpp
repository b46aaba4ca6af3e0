#include "scene/model_image.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "scene/image_file.h"

namespace rastrum {
namespace {

Image decode(const EncodedImage& image, Image spare = {}) {
  return image.path.empty() ? decodeImage(image.bytes, image.name, std::move(spare))
                            : loadImage(image.path, std::move(spare));
}

glm::ivec2 claimedSize(const EncodedImage& image) try {
  return image.path.empty() ? claimedImageSize(image.bytes) : claimedImageSize(image.path);
} catch (const Error&) {
  return glm::ivec2(0);  // Decoding reports it.
}

// JPEG leaves a little colour in a grey picture; a normal map is blue throughout.
bool isGrey(const Image& image) {
  return std::ranges::all_of(image.pixels(), [](Rgba8 pixel) { return std::abs(pixel.b - pixel.r) < 32; });
}

Image normalsFromHeights(const Image& heights) {
  // MTL gives heights no unit. From black to white is taken as four texels, which reads as fine relief.
  constexpr float kTexelsPerLevel = 4.0f / 255;
  const auto height = [&](int x, int y) {
    const glm::ivec2 wrapped = (glm::ivec2(x, y) + heights.size()) % heights.size();
    return heights(wrapped.x, wrapped.y).g * kTexelsPerLevel;
  };
  Image normals(heights.size());
  for (int y = 0; y < heights.height(); ++y)
    for (int x = 0; x < heights.width(); ++x) {
      // Rows run down, and a normal map's +Y is up.
      const glm::vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2);
      normals(x, y) = Rgba8(glm::normalize(normal) * 127.5f + 128.0f, 255);
    }
  return normals;
}

// The texel under one pixel of an image of another size.
Rgba8 nearestTexel(const Image& image, glm::ivec2 pixel, glm::ivec2 size) {
  const glm::ivec2 texel = (2 * pixel + 1) * image.size() / (2 * size);
  return image(texel.x, texel.y);
}

// An opacity map may also be any picture with an alpha channel.
void fillChannel(Image& image, int channel, const Image& map) {
  constexpr int kGrey = 1, kAlpha = 3;
  const auto seeThrough = [](Rgba8 pixel) { return pixel.a < 255; };
  const int from = channel == kAlpha && std::ranges::any_of(map.pixels(), seeThrough) ? kAlpha : kGrey;
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x)
      image(x, y)[channel] = nearestTexel(map, {x, y}, image.size())[from];
}

// To the nearest texel, so that a small colour image does not coarsen a large map.
Image enlarged(const Image& image, glm::ivec2 size) {
  Image result(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) result(x, y) = nearestTexel(image, {x, y}, size);
  return result;
}

}  // namespace

uint64_t claimedPixels(const ModelImage& image) {
  glm::ivec2 size = claimedSize(image.source);
  for (const ChannelMap& map : image.channelMaps) size = glm::max(size, claimedSize(map.image));
  size = glm::clamp(size, 0, kMaxImageSide);
  return uint64_t(size.x) * size.y;
}

Image decodeImage(const ModelImage& image, Image spare) {
  const bool isWhite = !image.channelMaps.empty() && image.source.path.empty() && image.source.bytes.empty();
  Image pixels = isWhite ? Image({1, 1}, Rgba8(255)) : decode(image.source, std::move(spare));
  for (const auto& [channel, encoded] : image.channelMaps) {
    const Image map = decode(encoded);
    const glm::ivec2 size = glm::max(pixels.size(), map.size());
    if (size != pixels.size()) pixels = enlarged(pixels, size);
    fillChannel(pixels, channel, map);
  }
  if (image.mayBeHeightMap && isGrey(pixels)) return normalsFromHeights(pixels);
  return pixels;
}

}  // namespace rastrum
