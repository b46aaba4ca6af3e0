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

void FramebufferTexture2D(Context& context, GLenum target, GLenum attachment, GLenum imageTarget, GLuint name,
                          GLint level) {
  AttachmentPoint point;
  if (name != 0) {
    const ImageTarget image(imageTarget, 2);
    checkLevel(image.type, level);
    point = {.texture = textureToAttach(context, name), .level = level, .layer = image.face};
    require(point.texture->type == image.type, GL_INVALID_OPERATION, "texture {} is of another type", name);
  }
  std::ranges::fill(pointsToChange(context, target, attachment), point);
}

void FramebufferTextureLayer(Context& context, GLenum target, GLenum attachment, GLuint name, GLint level,
                             GLint layer) {
  const std::span<AttachmentPoint> points = pointsToChange(context, target, attachment);
  AttachmentPoint point;
  if (name != 0) {
    point = {.texture = textureToAttach(context, name), .level = level, .layer = layer};
    const TextureType type = point.texture->type;
    require(type == TextureType::Array || type == TextureType::ThreeD, GL_INVALID_OPERATION,
            "texture {} has no layers", name);
    checkLevel(type, level);
    require(layer >= 0 && layer < kMaxLayers, GL_INVALID_VALUE, "the layer is not from 0 to {}",
            kMaxLayers - 1);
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
    const TextureType type = point.texture->type;
    checkLevel(type, level);
    point.isLayered = type == TextureType::Cube || type == TextureType::Array || type == TextureType::ThreeD;
  }
  std::ranges::fill(points, point);
}

void FramebufferTexture3DOES(Context& context, GLenum target, GLenum attachment, GLenum imageTarget,
                             GLuint name, GLint level, GLint slice) {
  if (name != 0 && imageTarget != GL_TEXTURE_3D) refuseEnum("target for a 3D image", imageTarget);
  FramebufferTextureLayer(context, target, attachment, name, level, slice);
}

const EntryPoint kFramebufferCalls[] = {
    RASTRUM_CALL(GenFramebuffers),         RASTRUM_CALL(IsFramebuffer),
    RASTRUM_CALL(BindFramebuffer),         RASTRUM_CALL(DeleteFramebuffers),
    RASTRUM_CALL(CheckFramebufferStatus),  RASTRUM_CALL(FramebufferRenderbuffer),
    RASTRUM_CALL(FramebufferTexture2D),    RASTRUM_CALL(FramebufferTextureLayer),
    RASTRUM_CALL(FramebufferTexture3DOES), RASTRUM_DESKTOP_CALL(FramebufferTexture)};

}  // namespace

const Chapter kFramebufferObjects{kFramebufferCalls};

}  // namespace rastrum::gl
