// Framebuffer objects, and attaching images to them (sections 4.4.1 and 4.4.2).
#include "gl/framebuffers/chapters.h"

namespace rastrum::gl {
namespace {

void GenFramebuffers(Context& context, GLsizei count, GLuint* names) {
  context.framebuffers.objects.generate(count, names);
}

GLboolean IsFramebuffer(Context& context, GLuint name) { return findFramebuffer(context, name) != nullptr; }

void BindFramebuffer(Context& context, GLenum target, GLuint name) {
  FramebufferState& state = context.framebuffers;
  checkFramebufferTarget(target);
  requireGenerated(context, state.objects, name);
  const auto framebuffer = name != 0 ? state.objects.findOrMake(name) : state.defaultFramebuffer;
  if (target != GL_READ_FRAMEBUFFER) state.draw = framebuffer;
  if (target != GL_DRAW_FRAMEBUFFER) state.read = framebuffer;
}

void DeleteFramebuffers(Context& context, GLsizei count, const GLuint* names) {
  FramebufferState& state = context.framebuffers;
  state.objects.remove(count, names, [&](const std::shared_ptr<FramebufferObject>& framebuffer) {
    if (state.draw == framebuffer) state.draw = state.defaultFramebuffer;
    if (state.read == framebuffer) state.read = state.defaultFramebuffer;
  });
}

GLenum CheckFramebufferStatus(Context& context, GLenum target) {
  return BoundFramebuffer(context, target).status();
}

std::span<AttachmentPoint> pointsToChange(Context& context, GLenum target, GLenum attachment) {
  const BoundFramebuffer framebuffer(context, target);
  const PointRange range(attachment);
  require(!framebuffer.isDefault(), GL_INVALID_OPERATION,
          "nothing can be attached to the default framebuffer");
  return std::span(framebuffer.object.points).subspan(range.first, range.last - range.first + 1);
}

void FramebufferRenderbuffer(Context& context, GLenum target, GLenum attachment, GLenum renderbufferTarget,
                             GLuint name) {
  if (renderbufferTarget != GL_RENDERBUFFER) refuseEnum("renderbuffer target", renderbufferTarget);
  const std::span<AttachmentPoint> points = pointsToChange(context, target, attachment);
  const AttachmentPoint point{.renderbuffer = context.shared->renderbuffers.find(name)};
  require(point.renderbuffer || name == 0, GL_INVALID_OPERATION, "there is no renderbuffer {}", name);
  std::ranges::fill(points, point);
}

std::shared_ptr<TextureObject> textureToAttach(Context& context, GLuint name) {
  auto texture = context.shared->textures.find(name);
  require(texture != nullptr, GL_INVALID_OPERATION, "there is no texture {}", name);
  return texture;
}

void checkAttachedLayer(GLint layer) {
  require(layer >= 0 && layer < kMaxLayers, GL_INVALID_VALUE, "the layer is not from 0 to {}",
          kMaxLayers - 1);
}

// For the calls that say of which kind the texture is.
void attachImage(Context& context, GLenum target, GLenum attachment, int dimensions, GLenum imageTarget,
                 GLuint name, GLint level, GLint slice) {
  AttachmentPoint point;
  if (name != 0) {
    const ImageTarget image(context, imageTarget);
    if (image.isProxy || image.target->dimensions != dimensions ||
        (image.target->hasLayers() && imageTarget != GL_TEXTURE_3D))
      throw CallError(context.isDesktop() ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
                      "{} is no target for such an image", enumName(imageTarget));
    image.target->checkLevel(level);
    checkAttachedLayer(slice);
    point = {.texture = textureToAttach(context, name), .level = level, .layer = image.face + slice};
    require(&point.texture->target == image.target, GL_INVALID_OPERATION, "texture {} is of another type",
            name);
  }
  std::ranges::fill(pointsToChange(context, target, attachment), point);
}

void FramebufferTexture1D(Context& context, GLenum target, GLenum attachment, GLenum imageTarget, GLuint name,
                          GLint level) {
  attachImage(context, target, attachment, 1, imageTarget, name, level, 0);
}

void FramebufferTexture2D(Context& context, GLenum target, GLenum attachment, GLenum imageTarget, GLuint name,
                          GLint level) {
  attachImage(context, target, attachment, 2, imageTarget, name, level, 0);
}

void FramebufferTexture3D(Context& context, GLenum target, GLenum attachment, GLenum imageTarget, GLuint name,
                          GLint level, GLint slice) {
  attachImage(context, target, attachment, 3, imageTarget, name, level, slice);
}

void FramebufferTextureLayer(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level,
                             GLint layer) {
  const std::span<AttachmentPoint> points = pointsToChange(context, target, attachment);
  AttachmentPoint point;
  if (name != 0) {
    point = {.texture = textureToAttach(context, name), .level = level, .layer = layer};
    require(point.texture->target.hasLayers(), GL_INVALID_OPERATION, "texture {} has no layers", name);
    point.texture->target.checkLevel(level);
    checkAttachedLayer(layer);
  }
  std::ranges::fill(points, point);
}

// OpenGL 4.6, section 9.2.8.
void FramebufferTexture(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level) {
  const std::span<AttachmentPoint> points = pointsToChange(context, target, attachment);
  AttachmentPoint point;
  if (name != 0) {
    point = {.texture = context.shared->textures.find(name), .level = level};
    require(point.texture != nullptr, GL_INVALID_VALUE, "there is no texture {}", name);
    const TextureTarget& kind = point.texture->target;
    require(kind.name != GL_TEXTURE_BUFFER, GL_INVALID_OPERATION, "a buffer texture cannot be drawn into");
    kind.checkLevel(level);
    point.isLayered = kind.type == TextureType::Cube || kind.hasLayers();
  }
  std::ranges::fill(points, point);
}

const EntryPoint kFramebufferCalls[] = {RASTRUM_CALL(GenFramebuffers),
                                        RASTRUM_CALL(IsFramebuffer),
                                        RASTRUM_CALL(BindFramebuffer),
                                        RASTRUM_CALL(DeleteFramebuffers),
                                        RASTRUM_CALL(CheckFramebufferStatus),
                                        RASTRUM_CALL(FramebufferRenderbuffer),
                                        RASTRUM_CALL(FramebufferTexture2D),
                                        RASTRUM_CALL(FramebufferTextureLayer),
                                        RASTRUM_ALIAS(FramebufferTexture3D, OES),
                                        RASTRUM_DESKTOP_CALL(FramebufferTexture1D),
                                        RASTRUM_DESKTOP_CALL(FramebufferTexture3D),
                                        RASTRUM_DESKTOP_CALL(FramebufferTexture)};

}  // namespace

const Chapter kFramebufferObjects{kFramebufferCalls};

}  // namespace rastrum::gl
