#include "gl/images/image_call.h"

#include <cstring>

#include "gl/core/context.h"

namespace rastrum::gl {

ImageCall::ImageCall(Context& context, GLenum target, int dimensions, GLint level, glm::ivec3 corner, glm::ivec3 size)
    : context(context),
      texture(context.textures.bound(ImageTarget(target, dimensions).type)),
      region{level, ImageTarget(target, dimensions).face, corner, size},
      dimensions(dimensions) {
  checkLevel(texture.type, level);
  require(std::min({size.x, size.y, size.z}) >= 0, GL_INVALID_VALUE, "a side is negative");
  require(std::min({corner.x, corner.y, corner.z}) >= 0, GL_INVALID_VALUE, "an offset is negative");
}

void ImageCall::checkNewSize(GLint border) const {
  const glm::ivec3 size = region.size;
  const int side = maxSide(texture.type) >> region.level, depth = texture.type == TextureType::ThreeD ? side : kMaxLayers;
  require(size.x <= side && size.y <= side, GL_INVALID_VALUE, "level {0} is at most {1}x{1}", region.level, side);
  require(size.z <= depth, GL_INVALID_VALUE, "level {} has at most {} layers", region.level, depth);
  require(texture.type != TextureType::Cube || size.x == size.y, GL_INVALID_VALUE, "a cube's faces must be square");
  require(border == 0, GL_INVALID_VALUE, "the border must be 0");
}

void ImageCall::checkNewFormat(const InternalFormat& format) const {
  require(texture.immutableLevels == 0, GL_INVALID_OPERATION, "texture {} is immutable", texture.name);
  require(texture.type != TextureType::ThreeD || (format.has(Aspect::Color) && !format.isCompressed()),
          GL_INVALID_OPERATION, "a 3D texture can neither hold depth nor be compressed");
  require(format.name != GL_ETC1_RGB8_OES || dimensions == 2, GL_INVALID_OPERATION, "an array cannot be of ETC1");
}

const InternalFormat& ImageCall::checkRegion() const {
  require(image().format != nullptr, GL_INVALID_OPERATION, "texture {} has no image at level {}", texture.name,
          region.level);
  const glm::ivec3 size = image().size, room = size - region.corner;
  require(region.size.x <= room.x && region.size.y <= room.y && region.size.z <= room.z, GL_INVALID_VALUE,
          "the region is not within the image's {}x{}x{} texels", size.x, size.y, size.z);
  return *image().format;
}

void ImageCall::writeZeros() const {
  write([](Aspect, int, const ImageView& texels) {
    for (int y = 0; y < texels.size.y; ++y)
      std::memset(texels.at(0, y), 0, size_t(texels.size.x) * layoutOf(texels.format).bytes);
  });
}

}  // namespace rastrum::gl
