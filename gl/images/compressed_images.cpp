// Compressed texture images (section 3.8.6). They are decoded once, as they arrive.
#include "gl/images/chapters.h"
#include "gl/images/etc.h"
#include "gl/images/image_call.h"

namespace rastrum::gl {
namespace {

const InternalFormat& compressedFormat(GLenum name) {
  const InternalFormat* const format = findInternalFormat(name);
  if (format == nullptr || !format->isCompressed()) refuseEnum("compressed format", name);
  return *format;
}

EtcFormat etcFormatOf(const InternalFormat& format) {
  switch (format.name) {
    case GL_COMPRESSED_R11_EAC: return EtcFormat::R11;
    case GL_COMPRESSED_SIGNED_R11_EAC: return EtcFormat::SignedR11;
    case GL_COMPRESSED_RG11_EAC: return EtcFormat::Rg11;
    case GL_COMPRESSED_SIGNED_RG11_EAC: return EtcFormat::SignedRg11;
    default:
      return format.alphaBits == 0   ? EtcFormat::Rgb8
             : format.alphaBits == 1 ? EtcFormat::Rgb8A1
                                     : EtcFormat::Rgba8;
  }
}

size_t compressedBytes(const InternalFormat& format, glm::ivec2 size) {
  const auto blocks = [](size_t texels) { return (texels + kEtcBlockSide - 1) / kEtcBlockSide; };
  return blocks(size.x) * blocks(size.y) * blockBytes(etcFormatOf(format));
}

// Null if the call gives none.
const std::byte* checkedBlocks(const ImageCall& call, const InternalFormat& format, GLsizei bytes,
                               const void* data) {
  require(bytes >= 0, GL_INVALID_VALUE, "the size of the data is negative");
  const std::byte* const blocks = bytesToUnpack(call.context.buffers.pixelUnpack.get(), data, bytes);
  const size_t needed = compressedBytes(format, call.region.size) * call.region.size.z;
  require(size_t(bytes) == needed, GL_INVALID_VALUE, "the image has {} bytes, not {}", needed, bytes);
  return blocks;
}

void writeBlocks(const ImageCall& call, const InternalFormat& format, const std::byte* blocks) {
  call.write([&](Aspect, int slice, const ImageView& texels) {
    dispatch(bestSimd(), [&]<Simd target>() {
      decodeEtc<target>(etcFormatOf(format), blocks + slice * compressedBytes(format, texels.size), texels);
    });
  });
}

void specifyCompressed(const ImageCall& call, GLenum name, GLint border, GLsizei bytes, const void* data) {
  const InternalFormat& format = compressedFormat(name);
  call.checkNewSize(border);
  call.checkNewFormat(format);
  const std::byte* const blocks = checkedBlocks(call, format, bytes, data);
  call.specify(format, false);
  if (blocks != nullptr) return writeBlocks(call, format, blocks);
  call.writeZeros();
}

void updateCompressed(const ImageCall& call, GLenum name, GLsizei bytes, const void* data) {
  const InternalFormat& format = compressedFormat(name);
  require(call.image().format == &format, GL_INVALID_OPERATION, "there is no image of that format");
  call.checkRegion();
  require(name != GL_ETC1_RGB8_OES || call.texture.immutableLevels > 0, GL_INVALID_OPERATION,
          "an ETC1 image cannot be changed in part");
  for (int axis = 0; axis < 2; ++axis) {
    const int start = call.region.corner[axis], end = start + call.region.size[axis];
    require(start % kEtcBlockSide == 0 && (end % kEtcBlockSide == 0 || end == call.image().size[axis]),
            GL_INVALID_OPERATION, "texels {} to {} are not whole blocks", start, end);
  }
  if (const std::byte* const blocks = checkedBlocks(call, format, bytes, data))
    writeBlocks(call, format, blocks);
}

void CompressedTexImage2D(Context& context, GLenum target, GLint level, GLenum format, GLsizei width,
                          GLsizei height, GLint border, GLsizei bytes, const void* data) {
  specifyCompressed({context, target, 2, level, {0, 0, 0}, {width, height, 1}}, format, border, bytes, data);
}

void CompressedTexImage3D(Context& context, GLenum target, GLint level, GLenum format, GLsizei width,
                          GLsizei height, GLsizei depth, GLint border, GLsizei bytes, const void* data) {
  specifyCompressed({context, target, 3, level, {0, 0, 0}, {width, height, depth}}, format, border, bytes,
                    data);
}

void CompressedTexSubImage2D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                             GLsizei height, GLenum format, GLsizei bytes, const void* data) {
  updateCompressed({context, target, 2, level, {x, y, 0}, {width, height, 1}}, format, bytes, data);
}

void CompressedTexSubImage3D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z,
                             GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLsizei bytes,
                             const void* data) {
  updateCompressed({context, target, 3, level, {x, y, z}, {width, height, depth}}, format, bytes, data);
}

std::optional<StateValue> compressionState(Context&, GLenum name, std::optional<GLuint> index) {
  if (index || (name != GL_COMPRESSED_TEXTURE_FORMATS && name != GL_NUM_COMPRESSED_TEXTURE_FORMATS))
    return std::nullopt;
  std::vector<double> names;
  for (const InternalFormat& format : internalFormats())
    if (format.isCompressed()) names.push_back(format.name);
  if (name == GL_NUM_COMPRESSED_TEXTURE_FORMATS) return names.size();
  return names;
}

const EntryPoint kCompressedCalls[] = {
    RASTRUM_CALL(CompressedTexImage2D),       RASTRUM_CALL(CompressedTexImage3D),
    RASTRUM_ALIAS(CompressedTexImage3D, OES), RASTRUM_CALL(CompressedTexSubImage2D),
    RASTRUM_CALL(CompressedTexSubImage3D),    RASTRUM_ALIAS(CompressedTexSubImage3D, OES)};

}  // namespace

const Chapter kCompressedImages{kCompressedCalls, compressionState};

}  // namespace rastrum::gl
