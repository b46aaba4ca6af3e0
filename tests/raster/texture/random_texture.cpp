#include "tests/raster/texture/random_texture.h"

#include <algorithm>

namespace rastrum::test {
namespace {

TextureDescription anyDescription(Random& random, TextureType type, Format format) {
  // Wide levels have padded rows.
  glm::ivec2 size = random.oneIn(8) ? glm::ivec2{random.between(250, 300), 2}
                                    : glm::ivec2{random.between(1, 20), random.between(1, 20)};
  if (type == TextureType::Cube) size = glm::ivec2(random.between(1, 9));
  return {type, format, size,
          type == TextureType::TwoD || type == TextureType::Multisample ? 1 : random.between(1, 7),
          random.oneIn(4) ? 1 : kAllLevels};
}

}  // namespace

RandomTexture::RandomTexture(Random& random, TextureType type, const oracle::PixelFormat& format,
                             std::optional<glm::dvec4> fill)
    : texture(anyDescription(random, type, format.id)), expected{.type = type} {
  const auto value = [&] {
    return format.isInteger() ? float(random.between(-100, 200) * (random.oneIn(4) ? 999 : 1))
                              : random.real(0, 1);
  };
  for (int level = 0; level < texture.levelCount(); ++level) {
    const glm::ivec2 size = texture.size(level);
    const int layers = texture.layerCount(level);
    const ptrdiff_t rowBytes = ptrdiff_t{size.x} * format.bytes, layerBytes = rowBytes * size.y;
    std::vector<std::byte> bytes(layerBytes * layers);
    for (size_t at = 0; at < bytes.size(); at += format.bytes)
      format.encode(fill ? *fill : glm::dvec4{value(), value(), value(), value()}, &bytes[at]);

    std::vector<oracle::Texels>& images = expected.levels.emplace_back();
    for (int layer = 0; layer < layers; ++layer) {
      const ConstImageView view{&bytes[layer * layerBytes], rowBytes, size, format.id};
      images.push_back(texelsOf(view));
      if (type != TextureType::Multisample) texture.write(view, level, layer);
    }
    if (type == TextureType::Multisample)
      texture.write({bytes.data(), rowBytes, size, format.id, layers, layerBytes});
    if (type == TextureType::Cube)
      expected.cubes.emplace_back(
          std::array{images[0], images[1], images[2], images[3], images[4], images[5]});
  }
}

Sampling RandomTexture::anySampling(Random& random) const {
  Sampling sampling = random.sampling();
  sampling.wrapW = random.upTo(Wrap::MirroredRepeat);
  if (random.oneIn(2)) return sampling;
  if (random.oneIn(2)) sampling.baseLevel = uint8_t(random.between(0, texture.levelCount() - 1));
  if (random.oneIn(2)) sampling.maxLevel = sampling.baseLevel + random.between(0, 3);
  if (random.oneIn(2)) sampling.lodBias = float(random.between(-16, 16)) / 8;
  if (random.oneIn(3)) sampling.minLod = float(random.between(-8, 12)) / 8;
  if (random.oneIn(3)) sampling.maxLod = std::max(sampling.minLod, float(random.between(-4, 24)) / 8);
  return sampling;
}

oracle::Texels texelsOf(const ConstImageView& view) {
  const oracle::PixelFormat& format = oracle::pixelFormat(view.format);
  oracle::Texels texels(view.size);
  for (int y = 0; y < view.size.y; ++y)
    for (int x = 0; x < view.size.x; ++x)
      texels(x, y) = format.decode(view.first + y * view.rowPitch + ptrdiff_t{x} * format.bytes);
  return texels;
}

}  // namespace rastrum::test
