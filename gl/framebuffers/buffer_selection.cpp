// Which attachments are drawn into, which is read, and which are no longer needed
// (sections 4.2.1, 4.3.1, 4.5).
#include "gl/framebuffers/chapters.h"
#include "raster/simd/lanes.h"

namespace rastrum::gl {
namespace {

// The colour attachment that a name stands for, or -1 for GL_NONE.
int selectedPoint(const FramebufferObject& framebuffer, GLenum buffer) {
  if (buffer == GL_NONE) return -1;
  if (buffer != GL_BACK && (buffer < GL_COLOR_ATTACHMENT0 || buffer > GL_COLOR_ATTACHMENT31))
    refuseEnum("colour buffer", buffer);
  require((buffer == GL_BACK) == (framebuffer.name == 0), GL_INVALID_OPERATION,
          "framebuffer {} has no such buffer", framebuffer.name);
  return buffer == GL_BACK ? 0 : PointRange(buffer).first;
}

GLenum nameOfBuffer(const FramebufferObject& framebuffer, int point) {
  return point < 0 ? GL_NONE : framebuffer.name == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0 + point;
}

void DrawBuffers(Context& context, GLsizei count, const GLenum* buffers) {
  FramebufferObject& framebuffer = *context.framebuffers.draw;
  require(count >= 0 && count <= kMaxColorAttachments, GL_INVALID_VALUE, "the count is not from 0 to {}",
          kMaxColorAttachments);
  unsigned chosen = 0;
  for (int index = 0; index < count; ++index) {
    const int point = selectedPoint(framebuffer, buffers[index]);
    require(point < 0 || point == index, GL_INVALID_OPERATION,
            "draw buffer {0} can only be attachment {0}, or none", index);
    if (point >= 0) chosen |= 1U << point;
  }
  require(framebuffer.name != 0 || count == 1, GL_INVALID_OPERATION,
          "the default framebuffer has one draw buffer");
  framebuffer.drawBuffers = uint8_t(chosen);
}

void ReadBuffer(Context& context, GLenum buffer) {
  context.framebuffers.read->readBuffer = selectedPoint(*context.framebuffers.read, buffer);
}

// A bit for each point.
unsigned invalidatedPoints(const BoundFramebuffer& framebuffer, GLenum attachment) {
  if (!framebuffer.isDefault()) {
    const PointRange range(attachment);
    return 1U << range.first | 1U << range.last;
  }
  switch (attachment) {
    case GL_COLOR: return 1;
    case GL_DEPTH: return 1U << FramebufferObject::kDepth;
    case GL_STENCIL: return 1U << FramebufferObject::kStencil;
    default: refuseEnum("buffer of the default framebuffer", attachment);
  }
}

// Only a whole image is worth leaving unstored.
void InvalidateSubFramebuffer(Context& context, GLenum target, GLsizei count, const GLenum* attachments,
                              GLint x, GLint y, GLsizei width, GLsizei height) {
  const BoundFramebuffer framebuffer(context, target);
  require(std::min({count, width, height}) >= 0, GL_INVALID_VALUE, "the count, or a side, is negative");
  unsigned points = 0;
  for (const GLenum attachment : std::span(attachments, count))
    points |= invalidatedPoints(framebuffer, attachment);
  for (const size_t point : EachBit(points))
    if (const Image image = framebuffer.image(int(point));
        ClippedRectangle({x, y}, {width, height}, image.size).size == image.size)
      context.recorder.invalidate(image, aspectAt(int(point)));
}

void InvalidateFramebuffer(Context& context, GLenum target, GLsizei count, const GLenum* attachments) {
  InvalidateSubFramebuffer(context, target, count, attachments, 0, 0, kMaxImageSide, kMaxImageSide);
}

constexpr auto& DiscardFramebufferEXT = InvalidateFramebuffer;

std::optional<StateValue> selectionState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const FramebufferObject &draw = *context.framebuffers.draw, &read = *context.framebuffers.read;
  if (const GLenum point = name - GL_DRAW_BUFFER0; point < kMaxColorAttachments)
    return nameOfBuffer(draw, (draw.drawBuffers >> point & 1) != 0 ? int(point) : -1);
  if (name == GL_READ_BUFFER) return nameOfBuffer(read, read.readBuffer);
  if (name == GL_MAX_DRAW_BUFFERS) return kMaxColorAttachments;
  return std::nullopt;
}

const EntryPoint kSelectionCalls[] = {RASTRUM_CALL(DrawBuffers),
                                      RASTRUM_ALIAS(DrawBuffers, EXT),
                                      RASTRUM_CALL(ReadBuffer),
                                      RASTRUM_CALL(InvalidateFramebuffer),
                                      RASTRUM_CALL(InvalidateSubFramebuffer),
                                      RASTRUM_CALL(DiscardFramebufferEXT)};

}  // namespace

const Chapter kBufferSelection{kSelectionCalls, selectionState};

}  // namespace rastrum::gl
