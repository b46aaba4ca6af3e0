#include "scene/model_image.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "raster/error.h"
#include "scene/image_file.h"

namespace rastrum {
namespace {

Image decodeSource(const EncodedImage& image, Image spare = {}) {
  if (Image pixels = image.kept ? image.kept->take() : Image(); !pixels.empty()) return pixels;
  return image.path.empty() ? decodeImage(image.bytes, image.name, std::move(spare))
                            : loadImage(image.path, std::move(spare));
}

glm::ivec2 claimedSize(const EncodedImage& image) try {
  return image.path.empty() ? claimedImageSize(image.bytes) : claimedImageSize(image.path);
} catch (const Error&) {
  return glm::ivec2(0);  // Decoding reports it.
}

// A normal map's texels are unit vectors that point out of the surface. Filtering shortens them, and those
// that point nearly straight out get the benefit of the doubt, since few pictures are that shade of blue.
bool looksLikeNormal(Rgba8 pixel) {
  const glm::vec3 vector = glm::vec3(pixel) / 127.5f - 1.0f;
  const float tolerance = glm::length(glm::vec2(vector)) < 0.2f ? 0.2f : 0.05f;
  return vector.z > 0.5f && std::abs(glm::length(vector) - 1) < tolerance;
}

// Greys have no vote: they fill the gaps of an atlas. JPEG leaves a little colour in them.
bool looksLikeNormalMap(const Image& image) {
  size_t colored = 0, normals = 0;
  for (const Rgba8 pixel : image.pixels()) {
    if (std::max({pixel.r, pixel.g, pixel.b}) - std::min({pixel.r, pixel.g, pixel.b}) < 32) continue;
    ++colored;
    normals += looksLikeNormal(pixel);
  }
  return normals > colored / 3;
}

Image normalsFromHeights(const Image& heights, ScalarChannel channel) {
  // MTL gives heights no unit. From black to white is taken as four texels, which reads as fine relief.
  constexpr float kTexelsPerLevel = 4.0f / 255;
  const auto height = [&](int x, int y) {
    const glm::ivec2 wrapped = (glm::ivec2(x, y) + heights.size()) % heights.size();
    return float(scalarOf(heights(wrapped.x, wrapped.y), channel)) * kTexelsPerLevel;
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

void fillChannel(Image& image, int channel, const Image& map, ScalarChannel from) {
  for (int y = 0; y < image.height(); ++y)
    for (int x = 0; x < image.width(); ++x)
      image(x, y)[channel] = scalarOf(nearestTexel(map, {x, y}, image.size()), from);
}

// To the nearest texel, so that a small colour image does not coarsen a large map.
Image enlarged(const Image& image, glm::ivec2 size) {
  Image result(size);
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) result(x, y) = nearestTexel(image, {x, y}, size);
  return result;
}

}  // namespace

ScalarChannel settledFor(const Image& image, ScalarChannel channel) {
  if (channel != ScalarChannel::AlphaOrLuminance) return channel;
  const bool hasAlpha = std::ranges::any_of(image.pixels(), [](Rgba8 pixel) { return pixel.a < 255; });
  return hasAlpha ? ScalarChannel::Alpha : ScalarChannel::Luminance;
}

uint64_t claimedPixels(const ModelImage& image) {
  glm::ivec2 size = claimedSize(image.source);
  for (const ChannelMap& map : image.channelMaps) size = glm::max(size, claimedSize(map.image));
  size = glm::clamp(size, 0, kMaxImageSide);
  return uint64_t(size.x) * size.y;
}

// A few dozen bytes of WebP can fill a gigabyte.
void checkTexturePixelCount(uint64_t pixels) {
  constexpr uint64_t kMostPixels = uint64_t(1) << 32;
  if (pixels > kMostPixels)
    throw Error("its textures have {} pixels in all, above the limit of {}", pixels, kMostPixels);
}

Image decodeImage(const ModelImage& image, Image spare) {
  if (image.pixels) return *image.pixels;
  const bool isWhite = !image.channelMaps.empty() && image.source.path.empty() && image.source.bytes.empty();
  Image pixels = isWhite ? Image({1, 1}, Rgba8(255)) : decodeSource(image.source, std::move(spare));
  for (const auto& [channel, encoded, from] : image.channelMaps) {
    const Image map = decodeSource(encoded);
    const glm::ivec2 size = glm::max(pixels.size(), map.size());
    if (size != pixels.size()) pixels = enlarged(pixels, size);
    fillChannel(pixels, channel, map, settledFor(map, from));
  }
  if (image.heights && !(image.mayHoldNormals && looksLikeNormalMap(pixels)))
    return normalsFromHeights(pixels, *image.heights);
  return pixels;
}

}  // namespace rastrum
