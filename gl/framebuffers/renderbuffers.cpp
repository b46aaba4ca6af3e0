// Renderbuffer objects (sections 4.4.2, 6.1.14 and 6.1.15).
#include "gl/framebuffers/chapters.h"
#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

void checkRenderbufferTarget(GLenum target) {
  if (target != GL_RENDERBUFFER) refuseEnum("renderbuffer target", target);
}

Renderbuffer& boundRenderbuffer(Context& context, GLenum target) {
  checkRenderbufferTarget(target);
  require(context.framebuffers.renderbuffer != nullptr, GL_INVALID_OPERATION, "no renderbuffer is bound");
  return *context.framebuffers.renderbuffer;
}

const InternalFormat& renderableFormat(const Context& context, GLenum name) {
  const InternalFormat* const format = context.isDesktop()
                                           ? findDesktopFormat(context, name)
                                           : findInternalFormat(name == GL_BGRA_EXT ? GL_BGRA8_EXT : name);
  if (format == nullptr || !format->isRenderableIn(context) || isGenericCompressed(name))
    refuseEnum("format that can be drawn into", name);
  return *format;
}

int mostSamples(const Context& context, const InternalFormat& format) {
  return format.isInteger() && !context.isDesktop() ? 0 : kMaxSamples;
}

void GenRenderbuffers(Context& context, GLsizei count, GLuint* names) {
  context.shared->renderbuffers.generate(count, names);
}

GLboolean IsRenderbuffer(Context& context, GLuint name) {
  return context.shared->renderbuffers.find(name) != nullptr;
}

void BindRenderbuffer(Context& context, GLenum target, GLuint name) {
  checkRenderbufferTarget(target);
  requireGenerated(context, context.shared->renderbuffers, name);
  context.framebuffers.renderbuffer = name != 0 ? context.shared->renderbuffers.findOrMake(name) : nullptr;
}

void DeleteRenderbuffers(Context& context, GLsizei count, const GLuint* names) {
  context.shared->renderbuffers.remove(count, names, [&](const std::shared_ptr<Renderbuffer>& renderbuffer) {
    if (context.framebuffers.renderbuffer == renderbuffer) context.framebuffers.renderbuffer = nullptr;
    context.framebuffers.detach(*renderbuffer);
  });
}

void RenderbufferStorageMultisample(Context& context, GLenum target, GLsizei samples, GLenum internalFormat,
                                    GLsizei width, GLsizei height) {
  Renderbuffer& renderbuffer = boundRenderbuffer(context, target);
  const InternalFormat& format = renderableFormat(context, internalFormat);
  require(std::min(width, height) >= 0 && std::max(width, height) <= kMaxImageSide, GL_INVALID_VALUE,
          "each side must be from 0 to {}", kMaxImageSide);
  require(samples >= 0, GL_INVALID_VALUE, "the count of samples is negative");
  require(samples <= mostSamples(context, format), GL_INVALID_OPERATION, "that format has at most {} samples",
          mostSamples(context, format));
  renderbuffer.image = Image::make(format, {width, height}, samples > 0 ? kMaxSamples : 1);
  renderbuffer.givenFormat = internalFormat;
}

void RenderbufferStorage(Context& context, GLenum target, GLenum internalFormat, GLsizei width,
                         GLsizei height) {
  RenderbufferStorageMultisample(context, target, 0, internalFormat, width, height);
}

GLint renderbufferParameter(const Context& context, const Renderbuffer& renderbuffer, GLenum name) {
  const Image& image = renderbuffer.image;
  if (name == GL_RENDERBUFFER_INTERNAL_FORMAT && context.isDesktop())
    return renderbuffer.givenFormat != GL_NONE ? GLint(renderbuffer.givenFormat) : GL_RGBA;
  if (name >= GL_RENDERBUFFER_RED_SIZE && name <= GL_RENDERBUFFER_STENCIL_SIZE)
    return image ? image.format->bits(name - GL_RENDERBUFFER_RED_SIZE) : 0;
  switch (name) {
    case GL_RENDERBUFFER_WIDTH: return image.size.x;
    case GL_RENDERBUFFER_HEIGHT: return image.size.y;
    case GL_RENDERBUFFER_INTERNAL_FORMAT: return GLint(image.format->name);
    case GL_RENDERBUFFER_SAMPLES: return image.samples > 1 ? image.samples : 0;
    default: refuseEnum("parameter of a renderbuffer", name);
  }
}

void GetRenderbufferParameteriv(Context& context, GLenum target, GLenum name, GLint* out) {
  StateValue(renderbufferParameter(context, boundRenderbuffer(context, target), name)).writeTo(out);
}

void GetInternalformativ(Context& context, GLenum target, GLenum internalFormat, GLenum name, GLsizei room,
                         GLint* out) {
  if (target != GL_RENDERBUFFER && !textureTarget(context, target).isMultisample())
    refuseEnum("target with samples", target);
  // The unsized GL_RGB and GL_RGBA can be drawn into as well (section 4.4.4).
  const int samples =
      mostSamples(context, renderableFormat(context, internalFormat == GL_RGB || internalFormat == GL_RGBA
                                                         ? GL_RGBA8
                                                         : internalFormat));
  if (name != GL_SAMPLES && name != GL_NUM_SAMPLE_COUNTS) refuseEnum("property of a format", name);
  require(room >= 0, GL_INVALID_VALUE, "the buffer's size is negative");
  if (room > 0 && (name == GL_NUM_SAMPLE_COUNTS || samples > 0))
    StateValue(name == GL_SAMPLES ? samples : std::min(samples, 1)).writeTo(out);
}

std::optional<StateValue> renderbufferState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_RENDERBUFFER_BINDING: return nameOf(context.framebuffers.renderbuffer.get());
    case GL_MAX_RENDERBUFFER_SIZE: return kMaxImageSide;
    case GL_MAX_SAMPLES: return kMaxSamples;
    default: return std::nullopt;
  }
}

const EntryPoint kRenderbufferCalls[] = {
    RASTRUM_CALL(GenRenderbuffers),           RASTRUM_CALL(IsRenderbuffer),
    RASTRUM_CALL(BindRenderbuffer),           RASTRUM_CALL(DeleteRenderbuffers),
    RASTRUM_CALL(RenderbufferStorage),        RASTRUM_CALL(RenderbufferStorageMultisample),
    RASTRUM_CALL(GetRenderbufferParameteriv), RASTRUM_CALL(GetInternalformativ)};

}  // namespace

const Chapter kRenderbuffers{kRenderbufferCalls, renderbufferState};

}  // namespace rastrum::gl
