#include "gl/framebuffers/framebuffer.h"

#include <glm/common.hpp>

#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

// Among its colour attachments.
bool mixesTextureTypes(const FramebufferObject& object) {
  unsigned types = 0;
  for (const AttachmentPoint& point : std::span(object.points).first(kMaxColorAttachments))
    if (point.texture) types |= 1U << point.texture->target.index();
  return std::popcount(types) > 1;
}

// A renderbuffer's samples count as fixed (OpenGL 4.6, section 9.4.2).
bool hasFixedSamples(const AttachmentPoint& point) {
  return !point.texture || point.texture->image(point.level).hasFixedSamples;
}

}  // namespace

void checkFramebufferTarget(GLenum target) {
  if (target != GL_FRAMEBUFFER && target != GL_DRAW_FRAMEBUFFER && target != GL_READ_FRAMEBUFFER)
    refuseEnum("framebuffer target", target);
}

Image AttachmentPoint::image() const {
  return texture ? texture->attachment(level, layer) : renderbuffer ? renderbuffer->image : Image();
}

int AttachmentPoint::layerCount() const {
  if (!isLayered) return 1;
  const TextureImage& first = texture->image(level);
  for (int face = 1; face < texture->faces(); ++face)
    if (texture->image(level, face).chain != first.chain) return 0;
  return first.size.z * texture->faces();
}

void FramebufferState::detach(const Object& object) const {
  for (FramebufferObject* const framebuffer : {draw.get(), read.get()})
    for (AttachmentPoint& point : framebuffer->points)
      if (point.object() == &object) point = {};
}

bool FramebufferState::drawsToFront() const {
  const GLenum name = defaultFramebuffer->drawBuffers[0].name;
  return drawSurface && (!drawSurface->isDoubleBuffered || name == GL_FRONT || name == GL_FRONT_LEFT ||
                         name == GL_FRONT_AND_BACK || name == GL_LEFT);
}

BoundFramebuffer::BoundFramebuffer(Context& context, GLenum target)
    : context(context),
      object(*(target == GL_READ_FRAMEBUFFER ? context.framebuffers.read : context.framebuffers.draw)),
      surface(!isDefault()                    ? nullptr
              : target == GL_READ_FRAMEBUFFER ? context.framebuffers.readSurface.get()
                                              : context.framebuffers.drawSurface.get()),
      encodesSrgb(!context.isDesktop() || context.fixed.desktop.encodesSrgb),
      isSrgbCapable(context.isDesktop() && surface != nullptr && surface->isSrgbCapable) {
  checkFramebufferTarget(target);
  if (surface != nullptr) surface->update();
}

Image BoundFramebuffer::image(int point) const {
  if (surface == nullptr) return object.points[point].image();
  if (point == 0) return surface->color;
  if (point < kMaxColorAttachments) return {};
  const Image& other = surface->depthStencil;
  return other && other.format->has(aspectAt(point)) ? other : Image();
}

Image BoundFramebuffer::imageInUse(int point) const {
  Image stored = image(point);
  if (stored && (!encodesSrgb || isSrgbCapable)) return stored.takenAsSrgb(encodesSrgb);
  return stored;
}

int BoundFramebuffer::samples() const {
  for (int point = 0; point < FramebufferObject::kPoints; ++point)
    if (const Image first = image(point)) return first.samples;
  return 1;
}

GLenum BoundFramebuffer::status() const {
  if (isDefault()) return surface != nullptr ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNDEFINED;
  int sampleCounts = 0;  // Each is a power of two, and another if the samples are not fixed.
  bool hasLayered = false, hasUnlayered = false;
  for (int point = 0; point < FramebufferObject::kPoints; ++point) {
    if (object.points[point].object() == nullptr) continue;
    const Image attached = image(point);
    if (!attached || object.points[point].layerCount() == 0 || !attached.format->isRenderableIn(context) ||
        !attached.format->has(aspectAt(point)))
      return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    sampleCounts |= attached.samples << int(!hasFixedSamples(object.points[point]));
    (object.points[point].isLayered ? hasLayered : hasUnlayered) = true;
  }
  if (sampleCounts == 0) return GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
  if (!std::has_single_bit(unsigned(sampleCounts))) return GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
  if (hasLayered && (hasUnlayered || mixesTextureTypes(object)))
    return GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS;
  const AttachmentPoint &depth = object.points[FramebufferObject::kDepth],
                        &stencil = object.points[FramebufferObject::kStencil];
  if (!context.isDesktop() && depth.object() != nullptr && stencil.object() != nullptr && depth != stencil)
    return GL_FRAMEBUFFER_UNSUPPORTED;
  return GL_FRAMEBUFFER_COMPLETE;
}

void BoundFramebuffer::requireComplete() const {
  if (const GLenum found = status(); found != GL_FRAMEBUFFER_COMPLETE)
    throw CallError(GL_INVALID_FRAMEBUFFER_OPERATION, "framebuffer {} has the status {}", object.name,
                    enumName(found));
}

PointRange::PointRange(GLenum attachment) {
  if (attachment >= GL_COLOR_ATTACHMENT0 && attachment <= GL_COLOR_ATTACHMENT31) {
    first = last = int(attachment - GL_COLOR_ATTACHMENT0);
    require(first < kMaxColorAttachments, GL_INVALID_OPERATION, "there are only {} colour attachments",
            kMaxColorAttachments);
    return;
  }
  if (attachment != GL_DEPTH_ATTACHMENT && attachment != GL_STENCIL_ATTACHMENT &&
      attachment != GL_DEPTH_STENCIL_ATTACHMENT)
    refuseEnum("attachment", attachment);
  first = attachment == GL_STENCIL_ATTACHMENT ? FramebufferObject::kStencil : FramebufferObject::kDepth;
  last = attachment == GL_DEPTH_ATTACHMENT ? FramebufferObject::kDepth : FramebufferObject::kStencil;
}

DrawTargets drawTargets(Context& context) {
  const BoundFramebuffer framebuffer(context, GL_DRAW_FRAMEBUFFER);
  framebuffer.requireComplete();
  const auto& buffers = framebuffer.object.drawBuffers;
  DrawTargets targets{.size = glm::ivec2(kMaxImageSide), .layers = kMaxLayers};
  for (int point = 0; point < FramebufferObject::kPoints; ++point) {
    Image image = framebuffer.imageInUse(point);
    if (!image) continue;
    targets.size = glm::min(targets.size, image.size);
    targets.samples = image.samples;
    targets.layers = std::min(targets.layers, framebuffer.object.points[point].layerCount());
    image.storage->noteChange();
    if (point >= kMaxColorAttachments)
      (point == FramebufferObject::kDepth ? targets.depth : targets.stencil) = std::move(image);
    else if (const auto* const buffer = std::ranges::find(buffers, point, &ColorBuffer::point);
             buffer != buffers.end())
      targets.color[buffer - buffers.begin()] = std::move(image);
  }
  return targets;
}

const DrawTargets& knownDrawTargets(Context& context) {
  KnownTargets& known = context.framebuffers.known;
  const bool encodesSrgb = context.fixed.desktop.encodesSrgb;
  if (!known.isValid || known.encodesSrgb != encodesSrgb) known = {drawTargets(context), true, encodesSrgb};
  return known.targets;
}

Image singleSampled(Context& context, const Image& image, Aspect aspect) {
  if (image.samples == 1) {
    context.recorder.finishDrawingInto(*image.storage);
    return image;
  }
  Image resolved = Image::make(*image.format, image.size, 1);
  context.recorder.resolve(image, resolved, aspect);
  return resolved;
}

Image imageToRead(Context& context, Aspect aspect) {
  const BoundFramebuffer framebuffer(context, GL_READ_FRAMEBUFFER);
  framebuffer.requireComplete();
  const Image image = aspect == Aspect::Color
                          ? framebuffer.readImage()
                          : framebuffer.image(aspect == Aspect::Depth ? FramebufferObject::kDepth
                                                                      : FramebufferObject::kStencil);
  require(bool(image), GL_INVALID_OPERATION, "framebuffer {} has no such buffer to read",
          framebuffer.object.name);
  require(image.samples == 1 || framebuffer.isDefault(), GL_INVALID_OPERATION,
          "framebuffer {} has several samples: blit it to one that has not", framebuffer.object.name);
  return singleSampled(context, image, aspect);
}

glm::ivec2 ReadImages::size() const {
  glm::ivec2 common(kMaxImageSide);
  for (const Image& image : images)
    if (image) common = glm::min(common, image.size);
  return common;
}

Object* findFramebuffer(Context& context, GLuint name) {
  return context.framebuffers.objects.find(name).get();
}

}  // namespace rastrum::gl
