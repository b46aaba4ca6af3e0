// What the calls that give a texture its texels have in common: which image they mean, and the rules on that.
#pragma once

#include "gl/images/texture_object.h"

namespace rastrum::gl {

struct ImageCall {
  // Throws unless the target and the level are valid, and no side is negative.
  ImageCall(Context& context, GLenum target, int dimensions, GLint level, glm::ivec3 corner, glm::ivec3 size);

  const TextureImage& image() const { return texture.image(region.level, region.face); }

  // For a call that replaces the image.
  void checkNewSize(GLint border) const;
  void checkNewFormat(const InternalFormat& format) const;
  // For a call that changes part of it. Returns its format.
  const InternalFormat& checkRegion() const;

  void specify(const InternalFormat& format, bool isUnsized) const {
    texture.specify(region.level, region.face, {&format, isUnsized, region.size});
  }
  void write(const TextureObject::Fill& fill) const { texture.write(context, region, fill); }
  void writeZeros() const;

  Context& context;
  TextureObject& texture;
  TextureRegion region;
  int dimensions;
};

}  // namespace rastrum::gl
