// Textures that show the bytes of a buffer (OpenGL 4.6, section 8.9).
#include "gl/images/chapters.h"
#include "gl/images/image_call.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

constexpr int kMaxBufferTexels = glsl::kBufferTextureRow * kMaxImageSide, kTextureBufferAlignment = 16;

// Table 8.16: each channel is one plain value.
bool suitsBuffer(const InternalFormat& format) {
  const int bits = format.redBits;
  const bool isPlain = format.has(Aspect::Color) && !format.isCompressed() && !format.isSrgb() &&
                       format.componentType() != GL_SIGNED_NORMALIZED &&
                       (bits == 8 || bits == 16 || bits == 32);
  return isPlain && (format.base == GL_RED || format.base == GL_RG || format.base == GL_RGBA ||
                     (format.base == GL_RGB && bits == 32));
}

// A size of 0 is all of it.
void attachBuffer(Context& context, GLenum target, GLenum internalFormat, GLuint name, size_t offset,
                  size_t size) {
  if (target != GL_TEXTURE_BUFFER) refuseEnum("target for a buffer", target);
  const InternalFormat* const format = findSizedFormat(context, internalFormat);
  if (format == nullptr || format->name != internalFormat || !suitsBuffer(*format))
    refuseEnum("format of buffer textures", internalFormat);
  auto buffer = context.shared->buffers.find(name);
  require(buffer || name == 0, GL_INVALID_OPERATION, "there is no buffer {}", name);
  context.textures.bound(textureTarget(context, target)).buffer = {{std::move(buffer), offset, size}, format};
}

void TexBuffer(Context& context, GLenum target, GLenum internalFormat, GLuint name) {
  attachBuffer(context, target, internalFormat, name, 0, 0);
}

void TexBufferRange(Context& context, GLenum target, GLenum internalFormat, GLuint name, GLintptr offset,
                    GLsizeiptr size) {
  const Buffer* const buffer = context.shared->buffers.find(name).get();
  if (buffer == nullptr || target != GL_TEXTURE_BUFFER)
    return TexBuffer(context, target, internalFormat, name);
  requireRange(offset, size, buffer->size());
  require(size > 0, GL_INVALID_VALUE, "the size is 0");
  require(offset % kTextureBufferAlignment == 0, GL_INVALID_VALUE, "the offset, {}, is no multiple of {}",
          offset, kTextureBufferAlignment);
  attachBuffer(context, target, internalFormat, name, offset, size);
}

std::shared_ptr<ImageStorage> copyIntoRows(const TextureBuffer& source, ThreadPool* threads) {
  constexpr int kRow = glsl::kBufferTextureRow;
  const int count = source.texelCount(), wholeRows = count / kRow;
  const glm::ivec2 size(std::min(count, kRow), (count + kRow - 1) / kRow);
  auto copy = std::make_shared<ImageStorage>(*source.format, TextureDescription{.size = size},
                                             ImageStorage::Start::Unwritten);
  const PixelLayout from = ClientFormat(*source.format).layout(Aspect::Color),
                    to = source.format->layout(Aspect::Color);
  const std::byte* const bytes = source.range.bytes().data();
  const ptrdiff_t pitch = ptrdiff_t{kRow} * from.bytes;
  copy->texels.write(0, 0, {0, 0}, size, [&](const ImageView& texels) {
    convertRows({bytes, pitch, from}, {texels.first, texels.rowPitch, to}, {kRow, wholeRows}, threads);
    if (wholeRows == size.y) return;
    fillWithZeros(texels.part({0, wholeRows}, {size.x, 1}));
    convertPixels(bytes + wholeRows * pitch, from, texels.at(0, wholeRows), to, count % kRow);
  });
  return copy;
}

std::optional<StateValue> bufferTextureState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const auto source = [&]() -> const TextureBuffer& {
    return context.textures.bound(textureTarget(context, GL_TEXTURE_BUFFER)).buffer;
  };
  switch (name) {
    case GL_MAX_TEXTURE_BUFFER_SIZE: return kMaxBufferTexels;
    case GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT: return kTextureBufferAlignment;
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return nameOf(source().range.buffer.get());
    case GL_TEXTURE_BUFFER_FORMAT_ARB: return source().format->name;
    default: return std::nullopt;
  }
}

const EntryPoint kBufferTextureCalls[] = {RASTRUM_DESKTOP_CALL(TexBuffer),
                                          RASTRUM_DESKTOP_CALL(TexBufferRange)};

}  // namespace

int TextureBuffer::texelCount() const {
  return int(std::min<size_t>(range.bytes().size() / ClientFormat(*format).pixelBytes(), kMaxBufferTexels));
}

void TextureBuffer::updateCopy(ThreadPool* threads) {
  // A mapped buffer may change at any time.
  const std::optional<uint64_t> writes =
      range.buffer && !range.buffer->isMapped() ? std::optional(range.buffer->writeCount()) : std::nullopt;
  if (writes && writes == writesBeforeCopy) return;
  copy = texelCount() > 0 ? copyIntoRows(*this, threads) : nullptr;
  writesBeforeCopy = writes;
}

const Chapter kBufferTextures{.calls = kBufferTextureCalls, .desktopState = bufferTextureState};

}  // namespace rastrum::gl
