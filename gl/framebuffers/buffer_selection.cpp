// Which attachments are drawn into, which is read, and which are no longer needed
// (sections 4.2.1, 4.3.1, 4.5).
#include "gl/framebuffers/chapters.h"
#include "raster/simd/lanes.h"

namespace rastrum::gl {
namespace {

// GL_FRONT_LEFT to GL_FRONT_AND_BACK, and in the compatibility profile those that no surface has.
bool namesSurfaceBuffer(const Context& context, GLenum name) {
  if (!context.isDesktop()) return name == GL_BACK;
  return name >= GL_FRONT_LEFT && name <= (context.isCore() ? GL_FRONT_AND_BACK : GL_AUX3);
}

ColorBuffer selectBuffer(const BoundFramebuffer& framebuffer, GLenum name) {
  if (name == GL_NONE) return {};
  const bool isOfSurface = namesSurfaceBuffer(framebuffer.context, name);
  if (!isOfSurface && (name < GL_COLOR_ATTACHMENT0 || name > GL_COLOR_ATTACHMENT31))
    refuseEnum("colour buffer", name);
  const bool isLacking =
      isOfSurface && (name == GL_FRONT_RIGHT || name == GL_BACK_RIGHT || name == GL_RIGHT || name >= GL_AUX0);
  require(isOfSurface == framebuffer.isDefault() && !isLacking, GL_INVALID_OPERATION,
          "framebuffer {} has no such buffer", framebuffer.object.name);
  return {name, isOfSurface ? 0 : PointRange(name).first};
}

GLenum nameOfBuffer(const BoundFramebuffer& framebuffer, const ColorBuffer& buffer) {
  if (!framebuffer.isDefault() || buffer.name != GL_COLOR_ATTACHMENT0) return buffer.name;
  const bool hasOnlyFront = framebuffer.context.isDesktop() && framebuffer.surface != nullptr &&
                            !framebuffer.surface->isDoubleBuffered;
  return hasOnlyFront ? GL_FRONT : GL_BACK;
}

void DrawBuffers(Context& context, GLsizei count, const GLenum* names) {
  const BoundFramebuffer framebuffer(context, GL_DRAW_FRAMEBUFFER);
  require(count >= 0 && count <= kMaxColorAttachments, GL_INVALID_VALUE, "the count is not from 0 to {}",
          kMaxColorAttachments);
  std::array<ColorBuffer, kMaxColorAttachments> chosen;
  for (int index = 0; index < count; ++index) {
    const GLenum name = names[index];
    // Later versions of desktop OpenGL take GL_BACK alone, as OpenGL ES does.
    const bool isLoneBack = name == GL_BACK && count == 1 && context.version().major >= 4;
    if (context.isDesktop() && name >= GL_FRONT && name <= GL_FRONT_AND_BACK && !isLoneBack)
      refuseEnum("single buffer", name);
    require(name == GL_NONE || std::ranges::count(chosen, name, &ColorBuffer::name) == 0,
            GL_INVALID_OPERATION, "a buffer is named twice");
    chosen[index] = selectBuffer(framebuffer, name);
    require(context.isDesktop() || name == GL_NONE || chosen[index].point == index, GL_INVALID_OPERATION,
            "draw buffer {0} can only be attachment {0}, or none", index);
  }
  require(context.isDesktop() || !framebuffer.isDefault() || count == 1, GL_INVALID_OPERATION,
          "the default framebuffer has one draw buffer");
  framebuffer.object.drawBuffers = chosen;
}

void DrawBuffer(Context& context, GLenum name) {
  const BoundFramebuffer framebuffer(context, GL_DRAW_FRAMEBUFFER);
  framebuffer.object.drawBuffers = {selectBuffer(framebuffer, name)};
}

void ReadBuffer(Context& context, GLenum name) {
  const BoundFramebuffer framebuffer(context, GL_READ_FRAMEBUFFER);
  framebuffer.object.readBuffer = selectBuffer(framebuffer, name);
}

// A bit for each point.
unsigned invalidatedPoints(const BoundFramebuffer& framebuffer, GLenum attachment) {
  if (!framebuffer.isDefault()) {
    const PointRange range(attachment);
    return 1U << range.first | 1U << range.last;
  }
  if (framebuffer.context.isDesktop() && attachment >= GL_FRONT_LEFT && attachment <= GL_BACK_RIGHT) return 0;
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
  if (name == GL_DRAW_BUFFER && context.isDesktop()) name = GL_DRAW_BUFFER0;
  if (const GLenum number = name - GL_DRAW_BUFFER0; number < kMaxColorAttachments)
    return nameOfBuffer({context, GL_DRAW_FRAMEBUFFER}, context.framebuffers.draw->drawBuffers[number]);
  if (name == GL_READ_BUFFER)
    return nameOfBuffer({context, GL_READ_FRAMEBUFFER}, context.framebuffers.read->readBuffer);
  if (name == GL_MAX_DRAW_BUFFERS) return kMaxColorAttachments;
  return std::nullopt;
}

const EntryPoint kSelectionCalls[] = {
    RASTRUM_CALL(DrawBuffers),           RASTRUM_ALIAS(DrawBuffers, EXT),
    RASTRUM_DESKTOP_CALL(DrawBuffer),    RASTRUM_CALL(ReadBuffer),
    RASTRUM_CALL(InvalidateFramebuffer), RASTRUM_CALL(InvalidateSubFramebuffer),
    RASTRUM_CALL(DiscardFramebufferEXT)};

}  // namespace

const Chapter kBufferSelection{kSelectionCalls, selectionState};

}  // namespace rastrum::gl
