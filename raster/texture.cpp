#include "raster/texture.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <vector>

#include "raster/error.h"

namespace rastrum {
namespace {

// y^2.4 is y^2 times the fifth root of y^2. Newton's method finds that root in plain arithmetic, which,
// unlike std::pow, is the same everywhere.
constexpr double decodeSrgb(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  const double y = (encoded + 0.055) / 1.055;
  double root = 1;
  for (int step = 0; step < 20; ++step) root = (4 * root + y * y / (root * root * root * root)) / 5;
  return y * y * root;
}

template <class T>
constexpr std::array<T, 256> srgbTable(double scale, double rounding) {
  std::array<T, 256> table{};
  for (int encoded = 0; encoded < 256; ++encoded)
    table[encoded] = T(decodeSrgb(encoded / 255.0) * scale + rounding);
  return table;
}

std::array<uint32_t, 256> rootTable() {
  std::array<uint32_t, 256> table{};
  for (int encoded = 0; encoded < 256; ++encoded)
    table[encoded] = uint32_t(std::lround(std::sqrt(decodeSrgb(encoded / 255.0)) * kFullRoot));
  return table;
}

void copyRow(std::span<const Rgba8> row, const MipChain& chain, std::byte* to) {
  if (chain.format() == TexelFormat::Bytes) {
    std::memcpy(to, row.data(), row.size_bytes());
    return;
  }
  if (chain.format() == TexelFormat::Roots) {
    static const auto kRoots = rootTable();
    std::ranges::transform(row, reinterpret_cast<uint32_t*>(to), [](const Rgba8& pixel) {
      return kRoots[pixel.r] | kRoots[pixel.g] << kRootBits | kRoots[pixel.b] << 2 * kRootBits | kOpaqueRoots;
    });
    return;
  }
  static constexpr auto kLinear = srgbTable<uint64_t>(kFullWord, 0.5);
  for (const Rgba8& pixel : row) {
    const uint64_t words =
        kLinear[pixel.r] | kLinear[pixel.g] << 16 | kLinear[pixel.b] << 32 | uint64_t{pixel.a} << 55;
    std::memcpy(to, &words, sizeof words);
    to += sizeof words;
  }
}

void copyRow(std::span<const glm::vec4> row, const MipChain& chain, std::byte* to) {
  if (chain.format() == TexelFormat::Floats) {
    std::memcpy(to, row.data(), row.size_bytes());
    return;
  }
  for (const glm::vec4& pixel : row) {
    glm::u16vec4 words;
    for (int i = 0; i < 4; ++i)
      words[i] = uint16_t(std::min(std::max(0.5F, pixel[i] * kFullWord + 0.5F), float{kFullWord}));
    std::memcpy(to, &words, sizeof words);
    to += sizeof words;
  }
}

bool isOpaque(const Image* image) {
  return std::ranges::all_of(image->pixels(), [](const Rgba8& pixel) { return pixel.a == 255; });
}

TexelFormat formatFor(const std::vector<const Image*>& images, int faces, const TextureOptions& options) {
  if (!options.srgb) return TexelFormat::Bytes;
  return options.compact && faces == 1 && std::ranges::all_of(images, isOpaque) ? TexelFormat::Roots
                                                                                : TexelFormat::Words;
}

TexelFormat formatFor(const std::vector<const FloatImage*>&, int, const TextureOptions& options) {
  return options.compact ? TexelFormat::Words : TexelFormat::Floats;
}

// `images` has every face of the first level, then of the second, and so on.
template <class Pixel>
MipChain buildChain(const std::vector<const Grid<Pixel>*>& images, int faces, const TextureOptions& options) {
  if (images.empty() || images[0]->empty()) throw Error("a texture cannot be made from an empty image");
  const glm::ivec2 size = images[0]->size();
  if (faces == kCubeFaces && (size.x != size.y || size.x > kMaxCubeSide))
    throw Error("a cube map's faces must be squares of at most {0}x{0}, not {1}x{2}", kMaxCubeSide, size.x,
                size.y);
  const int given = int(images.size()) / faces, full = MipChain::fullLevelCount(size);
  if (given > full) throw Error("a {}x{} texture has at most {} levels, not {}", size.x, size.y, full, given);

  MipChain chain(size, faces, options.mipmaps ? full : given, formatFor(images, faces, options));

  for (int level = 0; level < chain.levelCount(); ++level) {
    const glm::ivec2 expected = chain.size(level);
    for (int face = 0; face < faces; ++face) {
      if (level >= given) {
        dispatch(bestSimd(), [&]<Simd target>() { shrinkLevel<target>(chain, level, face); });
        continue;
      }
      const Grid<Pixel>& image = *images[level * faces + face];
      if (image.size() != expected)
        throw Error("face {} of texture level {} is {}x{}, but must be {}x{}", face, level, image.width(),
                    image.height(), expected.x, expected.y);
      for (int y = 0; y < expected.y; ++y)
        copyRow({&image(0, options.flipY ? expected.y - 1 - y : y), size_t(expected.x)}, chain,
                chain.texel(level, face, 0, y));
    }
    chain.fillBorder(level);
  }
  // A larger texture would lose in cache misses what it gains in loads.
  constexpr int kMostTexelsInColumns = 512 * 512;
  if (chain.format() != TexelFormat::Bytes || options.compact || size.x * size.y > kMostTexelsInColumns)
    return chain;
  return dispatch(bestSimd(), [&]<Simd target>() { return inColumns<target>(chain); });
}

template <class Images>
auto addresses(const Images& images) {
  std::vector<decltype(&*images.begin())> pointers;
  pointers.reserve(images.size());
  for (const auto& image : images) pointers.push_back(&image);
  return pointers;
}

}  // namespace

Texture2D::Texture2D(const Image& image, const TextureOptions& options)
    : Texture2D(std::span(&image, 1), options) {}

Texture2D::Texture2D(const FloatImage& image, const TextureOptions& options)
    : chain_(buildChain<glm::vec4>({&image}, 1, options)) {}

Texture2D::Texture2D(std::span<const Image> levels, const TextureOptions& options)
    : chain_(buildChain(addresses(levels), 1, options)) {}

CubeTexture::CubeTexture(const Faces<Image>& faces, const TextureOptions& options)
    : chain_(buildChain(addresses(faces), kCubeFaces, options)) {}

CubeTexture::CubeTexture(std::span<const Faces<FloatImage>> levels, const TextureOptions& options) {
  std::vector<const FloatImage*> images;
  for (const Faces<FloatImage>& faces : levels)
    for (const FloatImage& face : faces) images.push_back(&face);
  chain_ = buildChain(images, kCubeFaces, options);
}

float srgbToLinear(uint8_t encoded) {
  static constexpr auto kLinear = srgbTable<float>(1, 0);
  return kLinear[encoded];
}

}  // namespace rastrum
