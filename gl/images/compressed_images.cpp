// Compressed texture images (section 3.8.6). They are decoded once, as they arrive.
#include "gl/images/compressed_images.h"

#include "gl/images/chapters.h"
#include "gl/images/compression.h"
#include "gl/images/download.h"
#include "gl/images/image_call.h"

namespace rastrum::gl {
namespace {

const InternalFormat& compressedFormat(const Context& context, GLenum name) {
  const InternalFormat* const format = findSizedFormat(context, name);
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

// None for ETC.
std::optional<BcFormat> bcFormatOf(const InternalFormat& format) {
  switch (format.name) {
    case GL_COMPRESSED_RED_RGTC1: return BcFormat::Red;
    case GL_COMPRESSED_SIGNED_RED_RGTC1: return BcFormat::SignedRed;
    case GL_COMPRESSED_RG_RGTC2: return BcFormat::RedGreen;
    case GL_COMPRESSED_SIGNED_RG_RGTC2: return BcFormat::SignedRedGreen;
    default:
      if (format.redBits != 5) return std::nullopt;
      return format.alphaBits == 0   ? BcFormat::Dxt1
             : format.alphaBits == 1 ? BcFormat::Dxt1Alpha
             : format.alphaBits == 4 ? BcFormat::Dxt3
                                     : BcFormat::Dxt5;
  }
}

// Those that an image was given, or else new ones. Only desktop OpenGL can ask for them.
std::shared_ptr<std::vector<std::byte>> blocksOf(const TextureObject& texture, int level, int face) {
  const TextureImage& image = texture.image(level, face);
  if (image.blocks) return image.blocks;
  auto blocks = std::make_shared<std::vector<std::byte>>(compressedBytes(*image.format, image.size));
  for (int slice = 0; image.chain && slice < image.size.z; ++slice)
    encodeBc(bcFormatOf(*image.format).value(), texture.attachment(level, face + slice).view(),
             &(*blocks)[blocks->size() / image.size.z * slice]);
  return blocks;
}

// The image's blocks, with those of the call in their places.
std::shared_ptr<std::vector<std::byte>> blocksAfter(const ImageCall& call, const std::byte* given) {
  const auto& [level, face, corner, size] = call.region;
  const TextureImage& image = call.image();
  const auto bytes = [&](int x, int y, int z) { return compressedBytes(*image.format, {x, y, z}); };
  if (size == image.size)
    return std::make_shared<std::vector<std::byte>>(given, given + bytes(size.x, size.y, size.z));
  auto blocks = blocksOf(call.texture, level, face);
  const size_t rowBytes = bytes(size.x, 1, 1);
  for (int z = corner.z; z < corner.z + size.z; ++z)
    for (int y = corner.y; y < corner.y + size.y; y += kBlockSide, given += rowBytes)
      std::copy_n(given, rowBytes,
                  blocks->data() + bytes(image.size.x, image.size.y, z) + bytes(image.size.x, y, 1) +
                      bytes(corner.x, 1, 1));
  return blocks;
}

// Null if the call gives none.
const std::byte* checkedBlocks(const ImageCall& call, const InternalFormat& format, GLsizei bytes,
                               const void* data) {
  require(bytes >= 0, GL_INVALID_VALUE, "the size of the data is negative");
  const std::byte* const blocks = bytesToUnpack(call.context.buffers.pixelUnpack.get(), data, bytes);
  const size_t needed = compressedBytes(format, call.region.size);
  require(size_t(bytes) == needed, GL_INVALID_VALUE, "the image has {} bytes, not {}", needed, bytes);
  return blocks;
}

void writeBlocks(const ImageCall& call, const InternalFormat& format, const std::byte* blocks) {
  auto kept = call.context.isDesktop() ? blocksAfter(call, blocks) : nullptr;
  call.write([&](Aspect, int slice, const ImageView& texels) {
    const std::byte* const first = blocks + compressedBytes(format, {texels.size, slice});
    dispatch(bestSimd(), [&]<Simd target>() {
      if (const std::optional<BcFormat> bc = bcFormatOf(format)) return decodeBc<target>(*bc, first, texels);
      decodeEtc<target>(etcFormatOf(format), first, texels);
    });
  });
  call.texture.keepBlocks(call.region.level, call.region.face, std::move(kept));
}

void specifyCompressed(const ImageCall& call, GLenum name, GLint border, GLsizei bytes, const void* data) {
  const InternalFormat& format = compressedFormat(call.context, name);
  call.checkNewSize(border);
  call.checkNewFormat(format);
  if (call.texture.isProxy) return call.specify(format, name);
  const std::byte* const blocks = checkedBlocks(call, format, bytes, data);
  call.specify(format, name);
  if (blocks != nullptr) return writeBlocks(call, format, blocks);
  call.writeZeros();
}

void updateCompressed(const ImageCall& call, GLenum name, GLsizei bytes, const void* data) {
  const InternalFormat& format = compressedFormat(call.context, name);
  call.refuseProxy();
  require(call.image().format == &format, GL_INVALID_OPERATION, "there is no image of that format");
  call.checkRegion();
  require(name != GL_ETC1_RGB8_OES || call.texture.immutableLevels > 0, GL_INVALID_OPERATION,
          "an ETC1 image cannot be changed in part");
  for (int axis = 0; axis < 2; ++axis) {
    const int start = call.region.corner[axis], end = start + call.region.size[axis];
    require(start % kBlockSide == 0 && (end % kBlockSide == 0 || end == call.image().size[axis]),
            GL_INVALID_OPERATION, "texels {} to {} are not whole blocks", start, end);
  }
  if (const std::byte* const blocks = checkedBlocks(call, format, bytes, data))
    writeBlocks(call, format, blocks);
}

// No format has 1D images, so these two always fail.
void CompressedTexImage1D(Context& context, GLenum target, GLint level, GLenum format, GLsizei width,
                          GLint border, GLsizei bytes, const void* data) {
  specifyCompressed({context, target, 1, level, {0, 0, 0}, {width, 1, 1}}, format, border, bytes, data);
}

void CompressedTexSubImage1D(Context& context, GLenum target, GLint level, GLint x, GLsizei width,
                             GLenum format, GLsizei bytes, const void* data) {
  updateCompressed({context, target, 1, level, {x, 0, 0}, {width, 1, 1}}, format, bytes, data);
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

void GetCompressedTexImage(Context& context, GLenum name, GLint level, void* pointer) {
  const ImageTarget target(context, name);
  const ImageCall call(context, name, target.target->dimensions, level, {0, 0, 0}, {0, 0, 0});
  require(call.checkRegion().isCompressed(), GL_INVALID_OPERATION, "the image is not compressed");
  const auto blocks = blocksOf(call.texture, level, target.face);
  if (std::byte* const to = bytesToPack(context, pointer, blocks->size())) std::ranges::copy(*blocks, to);
}

std::optional<StateValue> compressionState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index || (name != GL_COMPRESSED_TEXTURE_FORMATS && name != GL_NUM_COMPRESSED_TEXTURE_FORMATS))
    return std::nullopt;
  std::vector<double> names;
  for (const InternalFormat& format : internalFormats())
    if (format.isCompressed()) names.push_back(format.name);
  // Only those that suit any picture are listed.
  if (context.isDesktop())
    names = {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
             GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
  if (name == GL_NUM_COMPRESSED_TEXTURE_FORMATS) return names.size();
  return names;
}

const EntryPoint kCompressedCalls[] = {
    RASTRUM_DESKTOP_CALL(CompressedTexImage1D),  RASTRUM_DESKTOP_CALL(CompressedTexSubImage1D),
    RASTRUM_DESKTOP_CALL(GetCompressedTexImage), RASTRUM_CALL(CompressedTexImage2D),
    RASTRUM_CALL(CompressedTexImage3D),          RASTRUM_ALIAS(CompressedTexImage3D, OES),
    RASTRUM_CALL(CompressedTexSubImage2D),       RASTRUM_CALL(CompressedTexSubImage3D),
    RASTRUM_ALIAS(CompressedTexSubImage3D, OES)};

}  // namespace

size_t compressedBytes(const InternalFormat& format, glm::ivec3 size) {
  const std::optional<BcFormat> bc = bcFormatOf(format);
  return blocksAcross(size.x) * blocksAcross(size.y) * size.z *
         (bc ? blockBytes(*bc) : blockBytes(etcFormatOf(format)));
}

const Chapter kCompressedImages{kCompressedCalls, compressionState};

}  // namespace rastrum::gl
