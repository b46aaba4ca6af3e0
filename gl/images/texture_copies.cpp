// Texture images from the framebuffer (section 3.8.5).
#include "gl/images/chapters.h"
#include "gl/images/image_call.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

// A copy may drop channels, but neither add one nor change the kind of its numbers (table 3.15).
void checkCopy(const InternalFormat& from, const InternalFormat& to, bool needsEqualBits) {
  bool suits = to.has(Aspect::Color) && !to.isCompressed() && to.name != GL_RGB9_E5 &&
               to.componentType() == from.componentType() && to.isSrgb() == from.isSrgb();
  for (int channel = 0; channel < 4; ++channel)
    if (const int given = from.bits(channel), wanted = to.bits(channel); wanted != 0)
      suits &= needsEqualBits ? given == wanted : given != 0;
  if (!suits)
    throw CallError(GL_INVALID_OPERATION, "{} cannot be copied to {}", enumName(from.name),
                    enumName(to.name));
}

// Texels whose pixel lies outside the source are left alone.
void copyFrom(const ImageCall& call, const Image& source, glm::ivec2 corner) {
  const ClippedRectangle inside(corner, call.region.size, source.size);
  if (inside.isEmpty()) return;
  TextureRegion region = call.region;
  region.corner += glm::ivec3(inside.skipped, 0);
  region.size = {inside.size, 1};
  const ConstImageView pixels = source.view().part(inside.corner, inside.size);
  call.texture.write(call.context, region, [&](Aspect aspect, int, const ImageView& texels) {
    convertRows({pixels.first, pixels.rowPitch, source.format->transferLayout(aspect)},
                {texels.first, texels.rowPitch, call.image().format->transferLayout(aspect)}, texels.size,
                call.context.recorder.startedThreads());
  });
}

void CopyTexImage2D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border) {
  const ImageCall call(context, target, 2, level, {0, 0, 0}, {width, height, 1});
  call.checkNewSize(border);
  const InternalFormat* const sized = findInternalFormat(internalFormat);
  const InternalFormat* format =
      sized != nullptr ? sized : findEffectiveFormat(internalFormat, GL_UNSIGNED_BYTE);
  if (format == nullptr) refuseEnum("internal format", internalFormat);
  const Image source = imageToRead(context);
  if (sized == nullptr && source.format->componentType() == GL_FLOAT)
    if (const auto* floats =
            findEffectiveFormat(internalFormat, source.format->redBits > 16 ? GL_FLOAT : GL_HALF_FLOAT))
      format = floats;
  checkCopy(*source.format, *format, sized != nullptr || source.format->name == GL_RGB10_A2);
  call.checkNewFormat(*format);

  call.specify(*format, sized == nullptr);
  if (ClippedRectangle({x, y}, {width, height}, source.size).size != glm::ivec2(width, height))
    call.writeZeros();
  copyFrom(call, source, {x, y});
}

void copyPart(const ImageCall& call, glm::ivec2 corner) {
  const Image source = imageToRead(call.context);
  checkCopy(*source.format, call.checkRegion(), false);
  copyFrom(call, source, corner);
}

void CopyTexSubImage2D(Context& context, GLenum target, GLint level, GLint toX, GLint toY, GLint x, GLint y,
                       GLsizei width, GLsizei height) {
  copyPart({context, target, 2, level, {toX, toY, 0}, {width, height, 1}}, {x, y});
}

void CopyTexSubImage3D(Context& context, GLenum target, GLint level, GLint toX, GLint toY, GLint toZ, GLint x,
                       GLint y, GLsizei width, GLsizei height) {
  copyPart({context, target, 3, level, {toX, toY, toZ}, {width, height, 1}}, {x, y});
}

const EntryPoint kTextureCopyCalls[] = {RASTRUM_CALL(CopyTexImage2D), RASTRUM_CALL(CopyTexSubImage2D),
                                        RASTRUM_CALL(CopyTexSubImage3D),
                                        RASTRUM_ALIAS(CopyTexSubImage3D, OES)};

}  // namespace

const Chapter kTextureCopies{kTextureCopyCalls};

}  // namespace rastrum::gl
