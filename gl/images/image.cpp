#include "gl/images/image.h"

#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

struct UnwrittenTexture : Texture {
  explicit UnwrittenTexture(const TextureDescription& description) { allocate(description); }
};

// Of the first level, with borders.
int64_t storedTexels(const TextureDescription& description) {
  const int layers = description.type == TextureType::Cube          ? kCubeFaces
                     : description.type == TextureType::Multisample ? kMaxSamples * description.layers
                                                                    : description.layers;
  return int64_t{description.size.x + 2} * (description.size.y + 2) * layers;
}

}  // namespace

// Counting at least two bytes for each keeps all levels within a Texture's limit on texels.
int64_t neededBytes(const InternalFormat& format, const TextureDescription& description) {
  return storedTexels(description) * std::max(layoutOf(format.storage).bytes, 2);
}

ImageStorage::ImageStorage(const InternalFormat& format, TextureDescription description, Start start) {
  const int64_t count = storedTexels(description), needed = neededBytes(format, description);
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

Image Image::takenAsSrgb(bool isSrgb) const {
  constexpr std::array<GLenum, 2> kTwins[] = {{GL_RGBA8, GL_SRGB8_ALPHA8}, {GL_RGB8, GL_SRGB8}};
  Image taken = *this;
  for (const auto& twins : kTwins)
    if (format != nullptr && format->name == twins[size_t(!isSrgb)])
      taken.format = findInternalFormat(twins[size_t(isSrgb)]);
  return taken;
}

RenderTarget Image::target(Aspect aspect) const {
  RenderTarget target(storage->of(aspect), level, layer);
  if (aspect == Aspect::Color) target.view.format = format->storage;
  return target;
}

ConstImageView Image::view(Aspect aspect) const {
  ConstImageView view = storage->of(aspect).view(level, layer);
  if (aspect == Aspect::Color) view.format = format->storage;
  return view;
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
