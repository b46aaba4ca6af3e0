// A texture is an image that shaders can read and that passes can draw into, with no copy between the two.
//
// Each level of each layer lies in rows, inside a border of one texel. The border holds whatever lies beyond
// the edge (the opposite side, or a cube's next face), so that filtering has no edge cases.
// Row 0 is at v = 0, and is the window's bottom row when it is drawn into, as in OpenGL.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>

#include "raster/cleared_tiles.h"
#include "raster/cube_face.h"
#include "raster/image_view.h"
#include "raster/sampler.h"

namespace rastrum {

class ThreadPool;

constexpr int kMaxCubeSide = 8192, kMaxLayers = 2048, kMaxLevels = 15;
constexpr int kAllLevels = 0;

struct TextureDescription {
  TextureType type = TextureType::TwoD;
  Format format = Format::Rgba8;
  glm::ivec2 size{0};
  // Of an array, or the depth of a 3D texture. A cube has its six faces, whatever this says. Each layer of a
  // multisample texture has four samples.
  int layers = 1;
  int levels = 1;  // Or kAllLevels, down to a single texel.
};

// Four words, so that each quad can load its own.
struct MipLevel {
  float width = 0, height = 0;
  int32_t pitch = 0;  // Texels from one row to the next.
  int32_t start = 0;  // The corner of the first layer's border. The others follow, each height + 2 rows on.
};

class Texture {
 public:
  Texture() = default;
  // Every texel is zero.
  explicit Texture(const TextureDescription& description);

  bool empty() const { return levelCount_ == 0; }
  TextureType type() const { return type_; }
  Format format() const { return format_; }
  int levelCount() const { return levelCount_; }
  glm::ivec2 size(int level = 0) const {
    if (level != 0) requireLevel(level);
    return {levels_[level].width, levels_[level].height};
  }
  // To a shader, each sample of a multisample texture is a layer.
  int layerCount(int level = 0) const {
    if (level != 0) requireLevel(level);
    return type_ == TextureType::ThreeD ? std::max(layers_ >> level, 1) : layers_;
  }

  int sampleCount() const;
  // How many layers view() has, each with all its samples.
  int imageCount(int level = 0) const { return layerCount(level) / sampleCount(); }
  TextureDescription description() const { return {type_, format_, size(), imageCount(), levelCount_}; }

  // Valid until the texture next changes.
  ConstImageView view(int level = 0, int layer = 0) const;

  // Replaces the texels from `corner` on, converting their format.
  void write(const ConstImageView& pixels, int level = 0, int layer = 0, glm::ivec2 corner = {0, 0});

  // The same for texels that are made in place: fill(view) writes `extent` of them.
  template <class Fill>
  void write(int level, int layer, glm::ivec2 corner, glm::ivec2 extent, const Fill& fill) {
    fill(viewToDraw(level, layer).part(corner, extent));
    changed(level, layer, corner, extent);
  }

  // A copy with the last row on top, which shows a rendered picture upright.
  template <class Pixel>
  Grid<Pixel> read(int level = 0, int layer = 0, Format as = formatOf<Pixel>()) const {
    const ConstImageView from = view(level, layer);
    Grid<Pixel> pixels(from.size);
    copyPixels(from.flipped(), viewOf(pixels, as));
    return pixels;
  }

  // Makes each level after `baseLevel`, up to `maxLevel`, from the one before it.
  void generateMipmaps(int baseLevel = 0, ThreadPool* threads = nullptr, int maxLevel = kMaxLevels);

  // For a texture that has stopped changing: keeps a second copy in a faster layout, if it is small enough to
  // gain from one. The next change drops that copy.
  void optimize();

  // The rest is for the pipeline.

  // Which of the filters that work in 16-bit words can read it: see texture/bilinear.h.
  enum class FastLayout : uint8_t { None, Rgba8, InterleavedRows, Rgba15, Rgb10Sqrt };

  FastLayout fastLayout() const { return drawnLevels_ == 0 ? fastLayout_ : FastLayout::None; }
  const MipLevel& level(int index) const { return levels_[index]; }
  const std::byte* texels() const { return texels_.data(); }
  const std::byte* interleavedRows() const { return interleavedRows_.data(); }

  // A level cannot be read while a pass draws into it. This has a bit for each.
  uint32_t drawnLevels() const { return drawnLevels_; }
  ImageView viewToDraw(int level, int layer);
  void beginDrawing(int level) { drawnLevels_ |= 1U << level; }
  void endDrawing(int level, int layer);
  // Only the first image has them: for any other, this is null.
  ClearedTiles* clearedTiles(int level, int layer) {
    return level == 0 && layer == 0 ? &clearedTiles_ : nullptr;
  }

 protected:
  // Leaves the texels unwritten.
  void allocate(const TextureDescription& description);
  void changed(int level, int layer, glm::ivec2 corner, glm::ivec2 extent);
  void changed(int level, int layer) { changed(level, layer, {0, 0}, size(level)); }

 private:
  void updateDerived(int level, int layer, glm::ivec2 corner, glm::ivec2 extent);
  void requireLevel(int level) const {
    if (level < 0 || level >= levelCount_)
      throw Error("there is no level {}: the texture has {}", level, levelCount_);
  }

  // One more than there can be, so that the level after the last is safe to look up.
  std::array<MipLevel, kMaxLevels + 1> levels_;
  LargeArray<std::byte> texels_, interleavedRows_;
  ClearedTiles clearedTiles_;
  int levelCount_ = 0, layers_ = 0;
  uint32_t drawnLevels_ = 0;
  TextureType type_ = TextureType::TwoD;
  Format format_ = Format::Rgba8;
  FastLayout fastLayout_ = FastLayout::None;
};

// Two short ways to make one from pictures.

struct TextureOptions {
  bool mipmaps = true;
  // Red, green and blue are decoded to linear light before any filtering, and kept as Format::Rgba15.
  bool srgb = false;
  // v = 0 is the image's top row, or with this its bottom row, as suits a rendered picture.
  bool flipY = false;
  // Spares memory. A FloatImage, whose values must be from 0 to 1, is kept as Rgba15. An opaque sRGB
  // Texture2D is kept as Rgb10Sqrt, and moves by up to a fifth of an sRGB step. A plain image is not
  // optimize()d.
  bool compact = false;
};

// Linear values of any size, for a texture that keeps them as floats.
using FloatImage = Grid<glm::vec4>;

class TextureOfImages : public Texture {
 protected:
  // `images` has every face of the first level, then of the second, and so on.
  template <class Pixel>
  void build(TextureType type, std::span<const Grid<Pixel>* const> images, const TextureOptions& options);
};

class Texture2D : public TextureOfImages {
 public:
  Texture2D() = default;
  explicit Texture2D(const Image& image, const TextureOptions& options = {});
  explicit Texture2D(const FloatImage& image, const TextureOptions& options = {});
  // Mip levels of the caller's own, each half the size of the one before, rounded down.
  explicit Texture2D(std::span<const Image> levels, const TextureOptions& options = {});
};

// Six equal squares in the order +X, -X, +Y, -Y, +Z, -Z. Filtering crosses their edges.
class CubeTexture : public TextureOfImages {
 public:
  template <class Face>
  using Faces = std::array<Face, kCubeFaces>;

  CubeTexture() = default;
  explicit CubeTexture(const Faces<Image>& faces, const TextureOptions& options = {});
  // Takes the levels given, and with `mipmaps` makes the smaller ones.
  explicit CubeTexture(std::span<const Faces<FloatImage>> levels, const TextureOptions& options = {});

  int side() const { return size().x; }
};

}  // namespace rastrum
