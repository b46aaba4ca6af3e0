#include "scene/model_image.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "scene/image_file.h"

namespace rastrum {
namespace {

Image decode(const EncodedImage& image) {
  return image.path.empty() ? decodeImage(image.bytes, image.name) : loadImage(image.path);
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

// An opacity map is a grey picture, or any picture with an alpha channel.
void takeAlpha(Image& color, const Image& opacity) {
  const bool hasAlpha = std::ranges::any_of(opacity.pixels(), [](Rgba8 pixel) { return pixel.a < 255; });
  for (int y = 0; y < color.height(); ++y)
    for (int x = 0; x < color.width(); ++x) {
      const glm::ivec2 nearest = (2 * glm::ivec2(x, y) + 1) * opacity.size() / (2 * color.size());
      color(x, y).a = opacity(nearest.x, nearest.y)[hasAlpha ? 3 : 1];
    }
}

}  // namespace

Image decodeImage(const ModelImage& image) {
  if (image.opacity) {
    const Image opacity = decode(*image.opacity);
    const bool hasColor = !image.source.bytes.empty() || !image.source.path.empty();
    Image color = hasColor ? decode(image.source) : Image(opacity.size(), Rgba8(255));
    takeAlpha(color, opacity);
    return color;
  }
  Image pixels = decode(image.source);
  if (image.mayBeHeightMap && isGrey(pixels)) return normalsFromHeights(pixels);
  return pixels;
}

}  // namespace rastrum
