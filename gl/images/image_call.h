// What the calls that give a texture its texels have in common: which image they mean, and the rules on that.
#pragma once

#include "gl/images/texture_object.h"

namespace rastrum::gl {

struct ImageCall {
  enum class Samples : uint8_t { One, Several };

  // Throws unless the target and the level are valid, and no side is negative.
  ImageCall(Context& context, GLenum target, int dimensions, GLint level, glm::ivec3 corner, glm::ivec3 size,
            Samples samples = Samples::One);

  const TextureImage& image() const { return texture.image(region.level, region.face); }

  // For a call that replaces the image.
  void checkNewSize(GLint border) const;
  void checkNewFormat(const InternalFormat& format) const;
  // For a call that changes part of it. Returns its format.
  const InternalFormat& checkRegion() const;
  void refuseProxy() const;

  // The image that the call asks for by the name `given`. It has no format if a proxy lacks room for it.
  TextureImage newImage(const InternalFormat& format, GLenum given) const;
  void specify(const InternalFormat& format, GLenum given) const {
    texture.specify(region.level, region.face, newImage(format, given));
  }
  void write(const TextureObject::Fill& fill) const { texture.write(context, region, fill); }
  void writeZeros() const;

  Context& context;
  TextureObject& texture;
  TextureRegion region;  // As it is stored.
  int dimensions;

 private:
  glm::ivec3 largestSize() const;
};

void fillWithZeros(const ImageView& texels);

}  // namespace rastrum::gl
