#include "gl/images/image_call.h"

#include <cstring>
#include <glm/common.hpp>

#include "gl/core/context.h"

namespace rastrum::gl {

ImageCall::ImageCall(Context& context, GLenum target, int dimensions, GLint level, glm::ivec3 corner,
                     glm::ivec3 size, Samples samples)
    : context(context),
      texture(context.textures.named({context, target})),
      region{level, ImageTarget(context, target).face, texture.target.stored(corner),
             texture.target.stored(size)},
      dimensions(dimensions) {
  if (texture.target.dimensions != dimensions ||
      texture.target.isMultisample() != (samples == Samples::Several))
    refuseEnum("target for such an image", target);
  texture.target.checkLevel(level);
  require(std::min({size.x, size.y, size.z}) >= 0, GL_INVALID_VALUE, "a side is negative");
  require(std::min({corner.x, corner.y, corner.z}) >= 0, GL_INVALID_VALUE, "an offset is negative");
}

glm::ivec3 ImageCall::largestSize() const {
  const int side = texture.target.maxSide() >> region.level;
  return {side, side, texture.type == TextureType::ThreeD ? side : kMaxLayers};
}

void ImageCall::checkNewSize(GLint border) const {
  const glm::ivec3 size = region.size, most = texture.isProxy ? size : largestSize();
  require(size.x <= most.x && size.y <= most.y, GL_INVALID_VALUE, "level {0} is at most {1}x{1}",
          region.level, most.x);
  require(size.z <= most.z, GL_INVALID_VALUE, "level {} has at most {} layers", region.level, most.z);
  require(texture.type != TextureType::Cube || size.x == size.y, GL_INVALID_VALUE,
          "a cube's faces must be square");
  require(border == 0, GL_INVALID_VALUE, "the border must be 0");
}

void ImageCall::checkNewFormat(const InternalFormat& format) const {
  require(texture.immutableLevels == 0, GL_INVALID_OPERATION, "texture {} is immutable", texture.name);
  require(format.name != GL_STENCIL_INDEX8, GL_INVALID_OPERATION, "a texture cannot hold stencil alone");
  if (format.isCompressed() && texture.target.isDesktopOnly())
    refuseEnum("target for compressed images", texture.target.name);
  require(texture.type != TextureType::ThreeD || (format.has(Aspect::Color) && !format.isCompressed()),
          GL_INVALID_OPERATION, "a 3D texture can neither hold depth nor be compressed");
  require(format.name != GL_ETC1_RGB8_OES || dimensions == 2, GL_INVALID_OPERATION,
          "an array cannot be of ETC1");
}

void ImageCall::refuseProxy() const {
  if (texture.isProxy) refuseEnum("target that has texels", texture.target.proxy);
}

const InternalFormat& ImageCall::checkRegion() const {
  refuseProxy();
  require(image().format != nullptr, GL_INVALID_OPERATION, "texture {} has no image at level {}",
          texture.name, region.level);
  const glm::ivec3 size = image().size, room = size - region.corner;
  require(region.size.x <= room.x && region.size.y <= room.y && region.size.z <= room.z, GL_INVALID_VALUE,
          "the region is not within the image's {}x{}x{} texels", size.x, size.y, size.z);
  return *image().format;
}

TextureImage ImageCall::newImage(const InternalFormat& format, GLenum given) const {
  const glm::ivec3 size = region.size;
  if (texture.isProxy &&
      (glm::min(size, largestSize()) != size ||
       neededBytes(format, {.type = texture.type, .size = size, .layers = size.z}) > kMaxImageBytes))
    return {};
  return {.format = &format,
          .isUnsized = !context.isDesktop() && given != format.name,
          .size = size,
          .givenFormat = given};
}

void ImageCall::writeZeros() const {
  write([](Aspect, int, const ImageView& texels) { fillWithZeros(texels); });
}

void fillWithZeros(const ImageView& texels) {
  for (int sample = 0; sample < texels.samples; ++sample)
    for (int y = 0; y < texels.size.y; ++y)
      std::memset(texels.at(0, y, sample), 0, size_t(texels.size.x) * layoutOf(texels.format).bytes);
}

}  // namespace rastrum::gl
