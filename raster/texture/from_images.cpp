// Texture2D and CubeTexture: choosing a format for pictures, and filling in the levels that they lack.
#include <algorithm>
#include <vector>

#include "raster/error.h"
#include "raster/texture.h"

namespace rastrum {
namespace {

bool isOpaque(const Image* image) {
  return std::ranges::all_of(image->pixels(), [](const Rgba8& pixel) { return pixel.a == 255; });
}

Format formatFor(std::span<const Image* const> images, TextureType type, const TextureOptions& options) {
  if (!options.srgb) return Format::Rgba8;
  return options.compact && type == TextureType::TwoD && std::ranges::all_of(images, isOpaque)
             ? Format::Rgb10Sqrt
             : Format::Rgba15;
}

Format formatFor(std::span<const FloatImage* const>, TextureType, const TextureOptions& options) {
  return options.compact ? Format::Rgba15 : Format::Rgba32f;
}

template <class Images>
auto addresses(const Images& images) {
  std::vector<decltype(&*images.begin())> pointers;
  pointers.reserve(images.size());
  for (const auto& image : images) pointers.push_back(&image);
  return pointers;
}

}  // namespace

template <class Pixel>
void TextureOfImages::build(TextureType type, std::span<const Grid<Pixel>* const> images,
                            const TextureOptions& options) {
  if (images.empty() || images[0]->empty()) throw Error("a texture cannot be made from an empty image");
  const int faces = type == TextureType::Cube ? kCubeFaces : 1, given = int(images.size()) / faces;
  allocate({.type = type,
            .format = formatFor(images, type, options),
            .size = images[0]->size(),
            .levels = options.mipmaps ? kAllLevels : given});

  for (int level = 0; level < given; ++level) {
    for (int face = 0; face < faces; ++face) {
      const ImageView to = viewToDraw(level, face);
      ConstImageView from = viewOf(*images[level * faces + face]);
      if (from.size != to.size)
        throw Error("face {} of texture level {} is {}x{}, but must be {}x{}", face, level, from.size.x,
                    from.size.y, to.size.x, to.size.y);
      if (options.srgb && from.format == Format::Rgba8) from.format = Format::Srgb8Alpha8;
      copyPixels(options.flipY ? from.flipped() : from, to);
    }
    changed(level, 0);
  }
  generateMipmaps(given - 1);
  if (!options.compact) optimize();
}

Texture2D::Texture2D(const Image& image, const TextureOptions& options)
    : Texture2D(std::span(&image, 1), options) {}

Texture2D::Texture2D(const FloatImage& image, const TextureOptions& options) {
  build<glm::vec4>(TextureType::TwoD, std::array{&image}, options);
}

Texture2D::Texture2D(std::span<const Image> levels, const TextureOptions& options) {
  build<Rgba8>(TextureType::TwoD, addresses(levels), options);
}

CubeTexture::CubeTexture(const Faces<Image>& faces, const TextureOptions& options) {
  build<Rgba8>(TextureType::Cube, addresses(faces), options);
}

CubeTexture::CubeTexture(std::span<const Faces<FloatImage>> levels, const TextureOptions& options) {
  std::vector<const FloatImage*> images;
  for (const Faces<FloatImage>& faces : levels)
    for (const FloatImage& face : faces) images.push_back(&face);
  build<glm::vec4>(TextureType::Cube, images, options);
}

}  // namespace rastrum
