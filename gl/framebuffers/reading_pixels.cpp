// glReadPixels (section 4.3.2).
#include "gl/capturing/capturer.h"
#include "gl/framebuffers/chapters.h"
#include "gl/images/download.h"

namespace rastrum::gl {
namespace {

// An image can be read in its own format, and in the one that serves all of its kind.
bool canBeReadAs(const InternalFormat& format, const ClientFormat& client) {
  const auto is = [&](GLenum order, GLenum type) { return client.format == order && client.type == type; };
  if (is(format.clientFormat(), format.types[0])) return true;
  const GLenum kind = format.componentType();
  if (kind == GL_UNSIGNED_NORMALIZED)
    return is(GL_RGBA, GL_UNSIGNED_BYTE) || is(GL_BGRA_EXT, GL_UNSIGNED_BYTE);
  return is(kind == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER, kind);
}

// OpenGL 4.6, section 18.2.8.
void chooseColorChanges(const Context& context, const InternalFormat& format, const ClientFormat& client,
                        Download& download) {
  if (!format.has(Aspect::Color) || format.isInteger()) return;
  const GLenum kind = format.componentType(), wanted = context.framebuffers.clampsReadColor;
  download.sumsLuminance = client.isLuminance();
  download.clamps = (wanted == GL_TRUE || (wanted == GL_FIXED_ONLY && kind != GL_FLOAT)) &&
                    (kind != GL_UNSIGNED_NORMALIZED || download.sumsLuminance);
}

void ReadPixels(Context& context, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                void* pointer) {
  require(width >= 0 && height >= 0, GL_INVALID_VALUE, "a side is negative");
  const ClientFormat client(context, format, type);
  ReadImages source;
  for (const Aspect aspect : kAspects)
    if (context.isDesktop() ? client.has(aspect) : aspect == Aspect::Color)
      source[aspect] = imageToRead(context, aspect);
  const InternalFormat* const color = source[Aspect::Color].format;
  if (color != nullptr && !(context.isDesktop() ? client.convertsWith(*color) : canBeReadAs(*color, client)))
    throw CallError(GL_INVALID_OPERATION, "{} cannot be read as {} and {}", enumName(color->name),
                    enumName(format), enumName(type));

  Download download(context, client, {width, height, 1}, 2, pointer);
  if (color != nullptr && context.isDesktop()) chooseColorChanges(context, *color, client, download);
  if (Capturer::instance != nullptr) {
    const Image picture = BoundFramebuffer(context, GL_READ_FRAMEBUFFER).readImage();
    Capturer::instance->readBack(context, picture ? picture : source[Aspect::Depth]);
  }

  // What lies outside the image is left alone.
  const ClippedRectangle inside({x, y}, {width, height}, source.size());
  for (const Aspect aspect : kAspects)
    if (source[aspect]) download.pack(source[aspect], aspect, inside, {inside.skipped, 0});
}

// Null if there is no such switch.
GLenum* findColorClamp(Context& context, GLenum name) {
  FramebufferState& state = context.framebuffers;
  if (name == GL_CLAMP_READ_COLOR) return &state.clampsReadColor;
  if (context.isCore()) return nullptr;
  return name == GL_CLAMP_VERTEX_COLOR     ? &state.clampsVertexColor
         : name == GL_CLAMP_FRAGMENT_COLOR ? &state.clampsFragmentColor
                                           : nullptr;
}

void ClampColor(Context& context, GLenum name, GLenum value) {
  GLenum* const clamp = findColorClamp(context, name);
  if (clamp == nullptr) refuseEnum("colour that can be clamped", name);
  if (value != GL_TRUE && value != GL_FALSE && value != GL_FIXED_ONLY) refuseEnum("way to clamp", value);
  if (name == GL_CLAMP_FRAGMENT_COLOR && value == GL_TRUE) reportFixedFunction("GL_CLAMP_FRAGMENT_COLOR");
  *clamp = value;
}

std::optional<StateValue> colorClampState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (const GLenum* const clamp = findColorClamp(context, name); clamp != nullptr && !index) return *clamp;
  return std::nullopt;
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

const EntryPoint kReadingCalls[] = {RASTRUM_CALL(ReadPixels), RASTRUM_DESKTOP_CALL(ClampColor)};

}  // namespace

const Chapter kReadingPixels{kReadingCalls, readingState, colorClampState};

}  // namespace rastrum::gl
