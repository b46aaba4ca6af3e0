#include "gl/images/image.h"

#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

struct UnwrittenTexture : Texture {
  explicit UnwrittenTexture(const TextureDescription& description) { allocate(description); }
};

}  // namespace

ImageStorage::ImageStorage(const InternalFormat& format, TextureDescription description, Start start) {
  const int layers = description.type == TextureType::Cube          ? kCubeFaces
                     : description.type == TextureType::Multisample ? kMaxSamples
                                                                    : description.layers;
  const int64_t count = int64_t{description.size.x + 2} * (description.size.y + 2) * layers;  // With borders.
  // Counting at least two bytes for each keeps all levels within a Texture's limit on texels.
  const int64_t needed = count * std::max(layoutOf(format.storage).bytes, 2);
  require(needed <= kMaxImageBytes, GL_OUT_OF_MEMORY, "the image needs {} bytes; the limit is {}", needed,
          kMaxImageBytes);

  const auto make = [&](Format as) -> Texture {
    description.format = as;
    bytes += count * layoutOf(as).bytes * (description.levels > 1 ? 4 : 3) / 3;
    if (start == Start::Zero) return Texture(description);
    return UnwrittenTexture(description);
  };
  if (format.storage != Format::Stencil || format.has(Aspect::Color)) texels = make(format.storage);
  if (format.has(Aspect::Stencil)) stencil = make(Format::Stencil);
}

Image Image::make(const InternalFormat& format, glm::ivec2 size, int samples) {
  const TextureDescription description{.type = samples > 1 ? TextureType::Multisample : TextureType::TwoD,
                                       .size = size};
  return {.storage = size.x > 0 && size.y > 0 ? std::make_shared<ImageStorage>(format, description) : nullptr,
          .format = &format,
          .size = size,
          .samples = samples};
}

}  // namespace rastrum::gl
