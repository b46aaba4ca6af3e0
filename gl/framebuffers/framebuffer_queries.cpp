// What is attached to a framebuffer, and the state that depends on that (section 6.1.13 and table 6.34).
#include "gl/framebuffers/chapters.h"
#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

int queriedPoint(const BoundFramebuffer& framebuffer, GLenum attachment, GLenum name) {
  if (framebuffer.context.isDesktop() && (attachment == GL_FRONT_LEFT || attachment == GL_BACK_LEFT))
    attachment = GL_BACK;
  // A surface has nothing at this point.
  if (framebuffer.context.isDesktop() && framebuffer.isDefault() &&
      (attachment == GL_FRONT_RIGHT || attachment == GL_BACK_RIGHT))
    return 1;
  const bool isOfSurface = attachment == GL_BACK || attachment == GL_DEPTH || attachment == GL_STENCIL;
  require(isOfSurface == framebuffer.isDefault(), GL_INVALID_OPERATION,
          "framebuffer {} has no such attachment", framebuffer.object.name);
  if (isOfSurface)
    return attachment == GL_BACK    ? 0
           : attachment == GL_DEPTH ? FramebufferObject::kDepth
                                    : FramebufferObject::kStencil;

  const auto [first, last] = PointRange(attachment);
  require(framebuffer.object.points[first].object() == framebuffer.object.points[last].object(),
          GL_INVALID_OPERATION, "different objects are attached for depth and stencil");
  require(first == last || name != GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL_INVALID_OPERATION,
          "depth and stencil have no type in common");
  return first;
}

GLenum attachmentParameter(const BoundFramebuffer& framebuffer, int index, GLenum name) {
  const AttachmentPoint& point = framebuffer.object.points[index];
  const Image image = framebuffer.image(index);
  const InternalFormat* const format = image ? image.format : nullptr;
  const GLenum kind = point.texture        ? GL_TEXTURE
                      : point.renderbuffer ? GL_RENDERBUFFER
                      : format != nullptr  ? GL_FRAMEBUFFER_DEFAULT
                                           : GL_NONE;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) return kind;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && kind != GL_FRAMEBUFFER_DEFAULT)
    return nameOf(point.object());
  require(kind != GL_NONE, GL_INVALID_OPERATION, "nothing is attached there");

  if (name >= GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE && name <= GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
    return format != nullptr ? format->bits(name - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) : 0;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING)
    return format != nullptr && (format->isSrgb() || (framebuffer.isSrgbCapable && index == 0)) ? GL_SRGB
                                                                                                : GL_LINEAR;
  if (name == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
    return format == nullptr                    ? GL_NONE
           : aspectAt(index) == Aspect::Stencil ? GL_UNSIGNED_INT
                                                : format->componentType();
  if (point.texture) {
    const bool isCube = point.texture->type == TextureType::Cube;
    if (name == GL_FRAMEBUFFER_ATTACHMENT_LAYERED && framebuffer.context.isDesktop()) return point.isLayered;
    if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) return point.level;
    if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) return isCube ? 0 : point.layer;
    if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE)
      return isCube && !point.isLayered ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + point.layer : GL_NONE;
  }
  refuseEnum("parameter of that attachment", name);
}

void GetFramebufferAttachmentParameteriv(Context& context, GLenum target, GLenum attachment, GLenum name,
                                         GLint* out) {
  const BoundFramebuffer framebuffer(context, target);
  const GLenum value = attachmentParameter(framebuffer, queriedPoint(framebuffer, attachment, name), name);
  if (out != nullptr) *out = GLint(value);
}

// `component` counts from red to stencil. A colour is that of the first attachment.
int framebufferBits(const BoundFramebuffer& framebuffer, size_t component) {
  const int point = component < 4    ? 0
                    : component == 4 ? FramebufferObject::kDepth
                                     : FramebufferObject::kStencil;
  const Image image = framebuffer.image(point);
  return image ? image.format->bits(component) : 0;
}

void GetMultisamplefv(Context& context, GLenum name, GLuint index, GLfloat* out) {
  if (name != GL_SAMPLE_POSITION) refuseEnum("property of a sample", name);
  require(BoundFramebuffer(context, GL_DRAW_FRAMEBUFFER).samples() > 1 && index < kMaxSamples,
          GL_INVALID_VALUE, "there is no sample {}", index);
  const auto [x, y] = samplePosition(kMaxSamples, int(index));
  StateValue(std::vector<double>{inPixels(x), inPixels(y)}).writeTo(out);
}

std::optional<StateValue> framebufferState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  if (name >= GL_RED_BITS && name <= GL_STENCIL_BITS)
    return framebufferBits({context, GL_DRAW_FRAMEBUFFER}, name - GL_RED_BITS);
  switch (name) {
    case GL_DRAW_FRAMEBUFFER_BINDING: return context.framebuffers.draw->name;
    case GL_READ_FRAMEBUFFER_BINDING: return context.framebuffers.read->name;
    case GL_MAX_COLOR_ATTACHMENTS: return kMaxColorAttachments;
    case GL_SAMPLES:
    case GL_SAMPLE_BUFFERS: {
      const int samples = BoundFramebuffer(context, GL_DRAW_FRAMEBUFFER).samples();
      return samples == 1 ? 0 : name == GL_SAMPLES ? samples : 1;
    }
    default: return std::nullopt;
  }
}

std::optional<StateValue> desktopFramebufferState(Context& context, GLenum name,
                                                  std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const auto anyColor = [&](const auto& holds) {
    const BoundFramebuffer framebuffer(context, GL_DRAW_FRAMEBUFFER);
    for (int point = 0; point < kMaxColorAttachments; ++point)
      if (const Image image = framebuffer.image(point); image && holds(*image.format)) return true;
    return framebuffer.isSrgbCapable && name == GL_FRAMEBUFFER_SRGB_CAPABLE_EXT;
  };
  switch (name) {
    case GL_RGBA_INTEGER_MODE_EXT:
      return anyColor([](const InternalFormat& format) { return format.isInteger(); });
    case GL_RGBA_FLOAT_MODE_ARB:
      return anyColor([](const InternalFormat& format) { return format.componentType() == GL_FLOAT; });
    case GL_FRAMEBUFFER_SRGB_CAPABLE_EXT:
      return anyColor([](const InternalFormat& format) { return format.isSrgb(); });
    case GL_AUX_BUFFERS: return context.isCore() ? std::nullopt : std::optional<StateValue>(0);
    default: return std::nullopt;
  }
}

const EntryPoint kFramebufferQueryCalls[] = {RASTRUM_CALL(GetFramebufferAttachmentParameteriv),
                                             RASTRUM_DESKTOP_CALL(GetMultisamplefv)};

}  // namespace

const Chapter kFramebufferQueries{kFramebufferQueryCalls, framebufferState, desktopFramebufferState};

}  // namespace rastrum::gl
