// glReadPixels (section 4.3.2).
#include "gl/framebuffers/chapters.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

// An image can be read in its own format, and in the one that serves all of its kind.
bool canBeReadAs(const InternalFormat& format, const ClientFormat& client) {
  const auto is = [&](GLenum order, GLenum type) { return client.format == order && client.type == type; };
  if (is(format.clientFormat(), format.types[0])) return true;
  const GLenum kind = format.componentType();
  if (kind == GL_UNSIGNED_NORMALIZED) return is(GL_RGBA, GL_UNSIGNED_BYTE) || is(GL_BGRA_EXT, GL_UNSIGNED_BYTE);
  return is(kind == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER, kind);
}

void ReadPixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void* pointer) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE, "a side is negative");
  const ClientFormat client(format, type);
  const Image source = imageToRead(context);
  if (!canBeReadAs(*source.format, client))
    throw CallError(GL_INVALID_OPERATION, "{} cannot be read as {} and {}", enumName(source.format->name),
                    enumName(format), enumName(type));

  const PixelAddressing addressing(context.framebuffers.pack, client.pixelBytes(), {width, height, 1}, 2);
  auto* bytes = static_cast<std::byte*>(pointer);
  if (Buffer* const buffer = context.buffers.pixelPack.get()) {
    const size_t offset = checkedOffset(*buffer, pointer, addressing.end, client.typeBytes());
    bytes = buffer->bytesToWrite().data() + offset;
  }

  // What lies outside the image is left alone.
  const ClippedRectangle inside({x, y}, {width, height}, source.size);
  if (bytes == nullptr || inside.isEmpty()) return;
  const ConstImageView pixels = source.view().part(inside.corner, inside.size);
  convertRows({pixels.first, pixels.rowPitch, source.format->transferLayout(Aspect::Color)},
              {bytes + addressing.of(inside.skipped.x, inside.skipped.y), ptrdiff_t(addressing.rowPitch),
               client.layout(Aspect::Color)},
              inside.size, context.recorder.startedThreads());
}

std::optional<StateValue> readingState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index || (name != GL_IMPLEMENTATION_COLOR_READ_FORMAT && name != GL_IMPLEMENTATION_COLOR_READ_TYPE))
    return std::nullopt;
  const BoundFramebuffer framebuffer(context, GL_READ_FRAMEBUFFER);
  const Image image = framebuffer.readImage();
  require(image && framebuffer.status() == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_OPERATION,
          "framebuffer {} cannot be read", framebuffer.object.name);
  return name == GL_IMPLEMENTATION_COLOR_READ_FORMAT ? image.format->clientFormat() : image.format->types[0];
}

const EntryPoint kReadingCalls[] = {RASTRUM_CALL(ReadPixels)};

}  // namespace

const Chapter kReadingPixels{kReadingCalls, readingState};

}  // namespace rastrum::gl
