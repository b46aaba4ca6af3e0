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

// What a copy into an image of this format reads.
ReadImages sourceOfCopy(Context& context, const InternalFormat& to) {
  ReadImages source;
  for (const Aspect aspect : kAspects)
    if (context.isDesktop() ? to.has(aspect) : aspect == Aspect::Color)
      source[aspect] = imageToRead(context, aspect);
  const Image& color = source[Aspect::Color];
  require(!context.isDesktop() || !color ||
              (color.format->isInteger() == to.isInteger() &&
               (!to.isInteger() || color.format->componentType() == to.componentType())),
          GL_INVALID_OPERATION, "integers can only be copied to integers of the same sign");
  return source;
}

// Texels whose pixel lies outside the source are left alone.
void copyFrom(const ImageCall& call, const ReadImages& source, glm::ivec2 corner) {
  const TextureTarget& target = call.texture.target;
  const ClippedRectangle inside(corner, target.stored(call.region.size), source.size());
  if (inside.isEmpty()) return;
  TextureRegion region = call.region;
  region.corner += target.stored({inside.skipped, 0});
  region.size = target.stored({inside.size, 1});
  call.texture.write(call.context, region, [&](Aspect aspect, int slice, const ImageView& texels) {
    const ConstImageView pixels =
        source[aspect].view(aspect).part(inside.corner + glm::ivec2(0, slice), texels.size);
    convertRows({pixels.first, pixels.rowPitch, source[aspect].format->transferLayout(aspect)},
                {texels.first, texels.rowPitch, call.image().format->transferLayout(aspect)}, texels.size,
                call.context.recorder.startedThreads());
  });
}

// In OpenGL ES, an unsized format follows the source's.
const InternalFormat& checkedEsCopy(const InternalFormat& from, const InternalFormat& wanted, GLenum given) {
  const bool isSized = wanted.name == given;
  const InternalFormat* const floats =
      !isSized && from.componentType() == GL_FLOAT
          ? findEffectiveFormat(given, from.redBits > 16 ? GL_FLOAT : GL_HALF_FLOAT)
          : nullptr;
  const InternalFormat& format = floats != nullptr ? *floats : wanted;
  checkCopy(from, format, isSized || from.name == GL_RGB10_A2);
  return format;
}

void copyWhole(const ImageCall& call, GLenum internalFormat, glm::ivec2 corner, GLint border) {
  Context& context = call.context;
  call.refuseProxy();
  call.checkNewSize(border);
  const InternalFormat* format =
      context.isDesktop() ? findDesktopFormat(context, internalFormat) : findInternalFormat(internalFormat);
  if (format == nullptr && !context.isDesktop())
    format = findEffectiveFormat(internalFormat, GL_UNSIGNED_BYTE);
  if (format == nullptr || internalFormat <= 4) refuseEnum("internal format", internalFormat);
  const ReadImages source = sourceOfCopy(context, *format);
  if (!context.isDesktop()) format = &checkedEsCopy(*source[Aspect::Color].format, *format, internalFormat);
  call.checkNewFormat(*format);

  call.specify(*format, internalFormat);
  const glm::ivec2 size = call.texture.target.stored(call.region.size);
  if (ClippedRectangle(corner, size, source.size()).size != size) call.writeZeros();
  copyFrom(call, source, corner);
}

void copyPart(const ImageCall& call, glm::ivec2 corner) {
  Context& context = call.context;
  if (context.isDesktop()) return copyFrom(call, sourceOfCopy(context, call.checkRegion()), corner);
  ReadImages source;
  source[Aspect::Color] = imageToRead(context, Aspect::Color);
  checkCopy(*source[Aspect::Color].format, call.checkRegion(), false);
  copyFrom(call, source, corner);
}

void CopyTexImage1D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLint border) {
  copyWhole({context, target, 1, level, {0, 0, 0}, {width, 1, 1}}, internalFormat, {x, y}, border);
}

void CopyTexImage2D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLint x, GLint y,
                    GLsizei width, GLsizei height, GLint border) {
  copyWhole({context, target, 2, level, {0, 0, 0}, {width, height, 1}}, internalFormat, {x, y}, border);
}

void CopyTexSubImage1D(Context& context, GLenum target, GLint level, GLint toX, GLint x, GLint y,
                       GLsizei width) {
  copyPart({context, target, 1, level, {toX, 0, 0}, {width, 1, 1}}, {x, y});
}

void CopyTexSubImage2D(Context& context, GLenum target, GLint level, GLint toX, GLint toY, GLint x, GLint y,
                       GLsizei width, GLsizei height) {
  copyPart({context, target, 2, level, {toX, toY, 0}, {width, height, 1}}, {x, y});
}

void CopyTexSubImage3D(Context& context, GLenum target, GLint level, GLint toX, GLint toY, GLint toZ, GLint x,
                       GLint y, GLsizei width, GLsizei height) {
  copyPart({context, target, 3, level, {toX, toY, toZ}, {width, height, 1}}, {x, y});
}

const EntryPoint kTextureCopyCalls[] = {
    RASTRUM_DESKTOP_CALL(CopyTexImage1D), RASTRUM_DESKTOP_CALL(CopyTexSubImage1D),
    RASTRUM_CALL(CopyTexImage2D),         RASTRUM_CALL(CopyTexSubImage2D),
    RASTRUM_CALL(CopyTexSubImage3D),      RASTRUM_ALIAS(CopyTexSubImage3D, OES)};

}  // namespace

const Chapter kTextureCopies{kTextureCopyCalls};

}  // namespace rastrum::gl
