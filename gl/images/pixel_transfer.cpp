#include "gl/images/pixel_transfer.h"

#include "gl/images/chapters.h"

namespace rastrum::gl {
namespace {

int* findDesktopStoreParameter(PixelStore& pack, PixelStore& unpack, GLenum name) {
  switch (name) {
    case GL_PACK_IMAGE_HEIGHT: return &pack.imageHeight;
    case GL_PACK_SKIP_IMAGES: return &pack.skipImages;
    case GL_PACK_SWAP_BYTES: return &pack.swapsBytes;
    case GL_PACK_LSB_FIRST: return &pack.isLsbFirst;
    case GL_UNPACK_SWAP_BYTES: return &unpack.swapsBytes;
    case GL_UNPACK_LSB_FIRST: return &unpack.isLsbFirst;
    default: return nullptr;
  }
}

bool isStoreSwitch(GLenum name) {
  return name == GL_PACK_SWAP_BYTES || name == GL_PACK_LSB_FIRST || name == GL_UNPACK_SWAP_BYTES ||
         name == GL_UNPACK_LSB_FIRST;
}

int* findStoreParameter(Context& context, GLenum name) {
  PixelStore &pack = context.framebuffers.pack, &unpack = context.textures.unpack;
  switch (name) {
    case GL_PACK_ALIGNMENT: return &pack.alignment;
    case GL_PACK_ROW_LENGTH: return &pack.rowLength;
    case GL_PACK_SKIP_PIXELS: return &pack.skipPixels;
    case GL_PACK_SKIP_ROWS: return &pack.skipRows;
    case GL_UNPACK_ALIGNMENT: return &unpack.alignment;
    case GL_UNPACK_ROW_LENGTH: return &unpack.rowLength;
    case GL_UNPACK_IMAGE_HEIGHT: return &unpack.imageHeight;
    case GL_UNPACK_SKIP_PIXELS: return &unpack.skipPixels;
    case GL_UNPACK_SKIP_ROWS: return &unpack.skipRows;
    case GL_UNPACK_SKIP_IMAGES: return &unpack.skipImages;
    default: return context.isDesktop() ? findDesktopStoreParameter(pack, unpack, name) : nullptr;
  }
}

void PixelStorei(Context& context, GLenum name, GLint value) {
  int* const parameter = findStoreParameter(context, name);
  if (parameter == nullptr) refuseEnum("pixel storage parameter", name);
  if (isStoreSwitch(name)) value = GLint(value != 0);
  require(value >= 0, GL_INVALID_VALUE, "the value, {}, is negative", value);
  if (name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT)
    require(value <= 8 && std::has_single_bit(unsigned(value)), GL_INVALID_VALUE,
            "an alignment is 1, 2, 4 or 8, not {}", value);
  *parameter = value;
}

void PixelStoref(Context& context, GLenum name, GLfloat value) {
  GLint whole = 0;
  StateValue(isStoreSwitch(name) ? float(value != 0) : value).writeTo(&whole);
  PixelStorei(context, name, whole);
}

std::optional<StateValue> pixelStorageState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (const int* const parameter = findStoreParameter(context, name); parameter != nullptr && !index)
    return *parameter;
  return std::nullopt;
}

const EntryPoint kPixelStorageCalls[] = {RASTRUM_CALL(PixelStorei), RASTRUM_DESKTOP_CALL(PixelStoref)};

}  // namespace

PixelAddressing::PixelAddressing(const PixelStore& store, int bytes, glm::ivec3 size, int dimensions)
    : pixelBytes(bytes) {
  const size_t rowBytes = pixelBytes * (store.rowLength > 0 ? store.rowLength : size.x);
  const int rows = dimensions == 3 && store.imageHeight > 0 ? store.imageHeight : size.y,
            skipImages = dimensions == 3 ? store.skipImages : 0;
  rowPitch = (rowBytes + store.alignment - 1) / store.alignment * store.alignment;
  const double reach = double(rowPitch) * (rows * (double(skipImages) + size.z) + store.skipRows + size.y);
  require(reach < 0x1p56, GL_INVALID_OPERATION, "the pixel storage parameters reach past all memory");
  imagePitch = rowPitch * rows;
  first = skipImages * imagePitch + store.skipRows * rowPitch + store.skipPixels * pixelBytes;
  end = std::min({size.x, size.y, size.z}) > 0 ? of(size.x, size.y - 1, size.z - 1) : 0;
}

ClippedRectangle::ClippedRectangle(glm::ivec2 wantedCorner, glm::ivec2 wantedSize, glm::ivec2 imageSize) {
  for (int axis = 0; axis < 2; ++axis) {
    const int64_t start = wantedCorner[axis];
    corner[axis] = std::clamp(wantedCorner[axis], 0, imageSize[axis]);
    size[axis] =
        int(std::clamp<int64_t>(start + wantedSize[axis], corner[axis], imageSize[axis])) - corner[axis];
    skipped[axis] = size[axis] > 0 ? int(corner[axis] - start) : 0;
  }
}

void swapBytes(std::span<std::byte> bytes, int valueBytes) {
  for (size_t at = 0; valueBytes > 1 && at + valueBytes <= bytes.size(); at += valueBytes)
    std::ranges::reverse(bytes.subspan(at, valueBytes));
}

size_t checkedOffset(const Buffer& buffer, const void* pointer, size_t bytes, int alignment) {
  const auto offset = reinterpret_cast<size_t>(pointer);
  requireUnmapped(&buffer);
  require(offset % alignment == 0, GL_INVALID_OPERATION, "the offset, {}, is no multiple of {}", offset,
          alignment);
  if (bytes == 0) return 0;
  require(offset <= buffer.size() && bytes <= buffer.size() - offset, GL_INVALID_OPERATION,
          "{} bytes from offset {} are not within the {} of buffer {}", bytes, offset, buffer.size(),
          buffer.name);
  return offset;
}

const std::byte* bytesToUnpack(const Buffer* buffer, const void* pointer, size_t bytes, int alignment) {
  if (buffer == nullptr) return static_cast<const std::byte*>(pointer);
  return buffer->bytes().data() + checkedOffset(*buffer, pointer, bytes, alignment);
}

const Chapter kPixelStorage{kPixelStorageCalls, pixelStorageState};

}  // namespace rastrum::gl
