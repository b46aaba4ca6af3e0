#include "gl/images/texture_target.h"

#include <bit>

#include "gl/core/context.h"

namespace rastrum::gl {

int TextureTarget::maxSide() const {
  return type == TextureType::Cube ? kMaxCubeSide : type == TextureType::ThreeD ? kMaxLayers : kMaxImageSide;
}

int TextureTarget::levelsInChain(glm::ivec3 size) const {
  if (!hasMipmaps()) return 1;
  return int(std::bit_width(unsigned(std::max({size.x, size.y, type == TextureType::ThreeD ? size.z : 1}))));
}

void TextureTarget::checkLevel(GLint level) const {
  const int count = levelsInChain(glm::ivec3(maxSide()));
  require(level >= 0 && level < count, GL_INVALID_VALUE, "level {} is not from 0 to {}", level, count - 1);
}

const TextureTarget& textureTarget(const Context& context, GLenum name) {
  for (const TextureTarget& target : kTextureTargets)
    if (target.name == name && (context.isDesktop() || !target.isDesktopOnly())) return target;
  refuseEnum("texture target", name);
}

const TextureTarget& targetReadBy(const glsl::Type& sampler) {
  return *std::ranges::find_if(kTextureTargets, [&](const TextureTarget& target) {
    return target.type == sampler.sampler && target.form == sampler.form;
  });
}

ImageTarget::ImageTarget(const Context& context, GLenum name) {
  if (name == GL_TEXTURE_CUBE_MAP || name == GL_NONE) refuseEnum("target for one image", name);
  if (name >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && name <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z) {
    face = int(name - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    name = GL_TEXTURE_CUBE_MAP;
  }
  const auto* const proxied = std::ranges::find(kTextureTargets, name, &TextureTarget::proxy);
  isProxy = context.isDesktop() && proxied != kTextureTargets.end();
  target = isProxy ? proxied : &textureTarget(context, name);
}

}  // namespace rastrum::gl
