#include "raster/texture.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/common.hpp>

#include "raster/error.h"
#include "raster/sample_grid.h"
#include "raster/texture/derived.h"
#include "raster/thread_pool.h"

namespace rastrum {
namespace {

// Texels are fetched 16 bytes at a time, and indexed by 32-bit numbers.
constexpr size_t kFetchSlack = 16;
constexpr int64_t kMaxTexels = INT32_MAX;

// In a wide level, each row's first texel starts a cache line, so that tiles can write whole lines.
constexpr int kWide = 256, kRowAlignment = 16;

constexpr int64_t alignRow(int64_t texels) {
  return (texels + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
}

// Rows that lie about a power of two apart would all compete for the same few places in the cache.
int32_t pitchFor(int width) {
  constexpr int kLeastShift = 48;
  if (width < kWide) return width + 2;
  const auto least = int32_t(alignRow(width + 2));
  return std::max(least, least / kWide * kWide + kLeastShift);
}

Texture::FastLayout fastLayoutOf(Format format) {
  switch (format) {
    case Format::Rgba8: return Texture::FastLayout::Rgba8;
    case Format::Rgba15: return Texture::FastLayout::Rgba15;
    case Format::Rgb10Sqrt: return Texture::FastLayout::Rgb10Sqrt;
    default: return Texture::FastLayout::None;
  }
}

// Checks a description, and fills in what it leaves to its type.
TextureDescription completed(TextureDescription wanted) {
  const glm::ivec2 size = wanted.size;
  if (size.x < 1 || size.y < 1 || size.x > kMaxImageSide || size.y > kMaxImageSide)
    throw Error("a texture cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, kMaxImageSide);
  if (wanted.type == TextureType::Cube && (size.x != size.y || size.x > kMaxCubeSide))
    throw Error("a cube map's faces must be squares of at most {0}x{0}, not {1}x{2}", kMaxCubeSide, size.x,
                size.y);
  if (wanted.type == TextureType::TwoD && wanted.layers != 1)
    throw Error("a 2D texture has one layer, not {}", wanted.layers);
  if (wanted.type == TextureType::Cube) wanted.layers = kCubeFaces;

  if (wanted.layers < 1 || wanted.layers > kMaxLayers)
    throw Error("a texture has 1 to {} layers, not {}", kMaxLayers, wanted.layers);

  const int longest = std::max({size.x, size.y, wanted.type == TextureType::ThreeD ? wanted.layers : 1});
  const int all = wanted.type == TextureType::Multisample ? 1 : int(std::bit_width(unsigned(longest)));
  if (wanted.levels < 0 || wanted.levels > all)
    throw Error("this {}x{} texture has at most {} levels, not {}", size.x, size.y, all, wanted.levels);
  if (wanted.levels == kAllLevels) wanted.levels = all;
  return wanted;
}

}  // namespace

Texture::Texture(const TextureDescription& description) {
  allocate(description);
  std::memset(texels_.data(), 0, texels_.size());
}

void Texture::allocate(const TextureDescription& description) {
  const auto [type, format, largest, layers, levels] = completed(description);
  type_ = type;
  format_ = format;
  layers_ = layers * sampleCount();
  levelCount_ = levels;
  fastLayout_ = fastLayoutOf(format);

  int64_t texels = 0;
  glm::ivec2 size = largest;
  for (int index = 0; index < levels; ++index, size = glm::max(size / 2, 1)) {
    if (size.x >= kWide) texels = alignRow(texels + 1) - 1;
    levels_[index] = {
        .width = float(size.x), .height = float(size.y), .pitch = pitchFor(size.x), .start = int32_t(texels)};
    texels += int64_t{levels_[index].pitch} * (size.y + 2) * layerCount(index);
    if (texels > kMaxTexels)
      throw Error("{} layers of {}x{} are past a texture's limit of {} texels", layers, largest.x, largest.y,
                  kMaxTexels);
  }
  levels_[levels] = levels_[levels - 1];
  texels_ = LargeArray<std::byte>(texels * layoutOf(format).bytes + kFetchSlack);
}

int Texture::sampleCount() const { return type_ == TextureType::Multisample ? kMaxSamples : 1; }

ConstImageView Texture::view(int level, int layer) const {
  requireLevel(level);
  const int samples = sampleCount(), layers = imageCount(level);
  if (layer < 0 || layer >= layers)
    throw Error("there is no layer {}: level {} of the texture has {}", layer, level, layers);
  const ptrdiff_t bytes = layoutOf(format_).bytes, rowPitch = levels_[level].pitch * bytes,
                  layerPitch = rowPitch * (size(level).y + 2);
  return {texels() + (levels_[level].start + 1) * bytes + rowPitch + layer * layerPitch * samples,
          rowPitch,
          size(level),
          format_,
          samples,
          layerPitch};
}

ImageView Texture::viewToDraw(int level, int layer) {
  const auto [first, rowPitch, extent, format, samples, samplePitch] = view(level, layer);
  return {texels_.data() + (first - texels()), rowPitch, extent, format, samples, samplePitch};
}

void Texture::write(const ConstImageView& pixels, int level, int layer, glm::ivec2 corner) {
  write(level, layer, corner, pixels.size, [&](const ImageView& to) { copyPixels(pixels, to); });
}

void Texture::endDrawing(int level, int layer) {
  drawnLevels_ &= ~(1U << level);
  updateDerived(level, layer, {0, 0}, size(level));
}

void Texture::changed(int level, int layer, glm::ivec2 corner, glm::ivec2 extent) {
  if (ClearedTiles* const cleared = clearedTiles(level, layer)) cleared->forget();
  updateDerived(level, layer, corner, extent);
}

void Texture::updateDerived(int level, int layer, glm::ivec2 corner, glm::ivec2 extent) {
  if (type_ != TextureType::Multisample) fillBorder(*this, level, layer, corner, corner + extent);
  interleavedRows_ = {};
  fastLayout_ = fastLayoutOf(format_);
}

void Texture::generateMipmaps(int baseLevel, ThreadPool* threads, int maxLevel) {
  if (layoutOf(format_).isInteger())
    throw Error("a texture of {} cannot be filtered into mip levels", name(format_));
  requireLevel(baseLevel);
  constexpr int kRowsInJob = 32;
  const Simd simd = bestSimd();
  ThreadPool alone(1);
  for (int level = baseLevel + 1; level < levelCount_ && level <= maxLevel; ++level) {
    const int height = size(level).y, bands = (height + kRowsInJob - 1) / kRowsInJob,
              layers = layerCount(level);
    const auto job = [&](size_t index, int) {
      const int layer = int(index) / bands, firstRow = int(index) % bands * kRowsInJob;
      dispatch(simd, [&]<Simd target>() {
        downsample<target>(*this, level, layer, firstRow, std::min(firstRow + kRowsInJob, height));
      });
    };
    (threads != nullptr ? *threads : alone).forEach(size_t(bands) * layers, job);
    // A cube's faces get their borders all at once.
    for (int layer = 0; layer < (type_ == TextureType::Cube ? 1 : layers); ++layer) changed(level, layer);
  }
}

void Texture::optimize() {
  // A larger texture would lose in cache misses what it gains in loads.
  constexpr int kMostTexels = 512 * 512;
  if (fastLayout_ != FastLayout::Rgba8 || type_ > TextureType::Cube || size().x * size().y > kMostTexels)
    return;
  interleavedRows_ = LargeArray<std::byte>(2 * texels_.size());
  for (int index = 0; index < levelCount_; ++index) {
    // All but the last row of the last border, at which no 2x2 starts.
    const size_t start = levels_[index].start * sizeof(Rgba8), pitch = levels_[index].pitch * sizeof(Rgba8);
    const size_t rows = size_t(size(index).y + 2) * layers_ - 1;
    dispatch(bestSimd(), [&]<Simd target>() {
      interleaveRows<target>(texels() + start, pitch, rows * pitch, &interleavedRows_[2 * start]);
    });
  }
  fastLayout_ = FastLayout::InterleavedRows;
}

}  // namespace rastrum
