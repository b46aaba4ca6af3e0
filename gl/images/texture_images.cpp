// Texture images from a program's pixels, immutable textures, and mipmaps (sections 3.8.3 to 3.8.5, 3.8.10).
#include "gl/images/chapters.h"
#include "gl/images/image_call.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

void clampDepths(const ImageView& depths) {
  for (int y = 0; y < depths.size.y; ++y)
    for (float& depth : std::span(reinterpret_cast<float*>(depths.at(0, y)), depths.size.x)) depth = clampToUnit(depth);
}

// The pixels that a call points at. Making one checks that they can be read.
class Upload {
 public:
  Upload(const ImageCall& call, const ClientFormat& client, const void* pointer)
      : call_(call),
        client_(client),
        addressing_(call.context.textures.unpack, client.pixelBytes(), call.region.size, call.dimensions),
        bytes_(bytesToUnpack(call.context.buffers.pixelUnpack.get(), pointer, addressing_.end, client.typeBytes())) {}

  bool hasPixels() const { return bytes_ != nullptr; }

  void write() const {
    const InternalFormat& format = *call_.image().format;
    call_.write([&](Aspect aspect, int slice, const ImageView& texels) {
      convertRows({bytes_ + addressing_.of(0, 0, slice), ptrdiff_t(addressing_.rowPitch), client_.layout(aspect)},
                  {texels.first, texels.rowPitch, format.transferLayout(aspect)}, texels.size,
                  call_.context.recorder.startedThreads());
      if (aspect == Aspect::Depth && format.componentType() == GL_FLOAT) clampDepths(texels);
    });
  }

 private:
  const ImageCall& call_;
  ClientFormat client_;
  PixelAddressing addressing_;
  const std::byte* bytes_;
};

[[noreturn]] void refusePixels(GLenum internalFormat, const ClientFormat& client) {
  throw CallError(GL_INVALID_OPERATION, "{} cannot be given as {} and {}", enumName(internalFormat),
                  enumName(client.format), enumName(client.type));
}

bool isUnsizedFormat(GLenum name) {
  return name == GL_DEPTH_COMPONENT || name == GL_DEPTH_STENCIL || findEffectiveFormat(name, GL_UNSIGNED_BYTE) != nullptr;
}

void specifyImage(const ImageCall& call, GLenum internalFormat, GLint border, const ClientFormat& client,
                  const void* pixels) {
  call.checkNewSize(border);
  const InternalFormat* const sized = findInternalFormat(internalFormat);
  require(sized != nullptr || isUnsizedFormat(internalFormat), GL_INVALID_VALUE, "{:#x} is no internal format",
          internalFormat);
  const InternalFormat* const format = sized != nullptr ? sized : findEffectiveFormat(internalFormat, client.type);
  if (format == nullptr || !format->takes(client.format, client.type)) refusePixels(internalFormat, client);
  call.checkNewFormat(*format);
  const Upload upload(call, client, pixels);

  call.specify(*format, sized == nullptr);
  if (upload.hasPixels()) return upload.write();
  call.writeZeros();
}

void updateImage(const ImageCall& call, const ClientFormat& client, const void* pixels) {
  const InternalFormat& format = call.checkRegion();
  // An unsized image takes any type in which it could have been made.
  const bool suitsUnsized = call.image().isUnsized && client.format == format.base &&
                            findEffectiveFormat(client.format, client.type) != nullptr;
  if (!format.takes(client.format, client.type) && !suitsUnsized) refusePixels(format.name, client);
  if (const Upload upload(call, client, pixels); upload.hasPixels()) upload.write();
}

void TexImage2D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                GLint border, GLenum format, GLenum type, const void* pixels) {
  const ImageCall call(context, target, 2, level, {0, 0, 0}, {width, height, 1});
  specifyImage(call, internalFormat, border, {format, type}, pixels);
}

void TexImage3D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLsizei width, GLsizei height,
                GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels) {
  const ImageCall call(context, target, 3, level, {0, 0, 0}, {width, height, depth});
  specifyImage(call, internalFormat, border, {format, type}, pixels);
}

void TexSubImage2D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                   GLenum format, GLenum type, const void* pixels) {
  const ImageCall call(context, target, 2, level, {x, y, 0}, {width, height, 1});
  updateImage(call, {format, type}, pixels);
}

void TexSubImage3D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                   GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels) {
  const ImageCall call(context, target, 3, level, {x, y, z}, {width, height, depth});
  updateImage(call, {format, type}, pixels);
}

void makeStorage(const ImageCall& call, GLsizei levels, GLenum internalFormat) {
  const InternalFormat* const format = findInternalFormat(internalFormat);
  if (format == nullptr || internalFormat == GL_STENCIL_INDEX8) refuseEnum("sized format of textures", internalFormat);
  const glm::ivec3 size = call.region.size;
  require(std::min({size.x, size.y, size.z, levels}) >= 1, GL_INVALID_VALUE, "each side, and the levels, must be at least 1");
  call.checkNewSize(0);
  const int most = levelsInChain(call.texture.type, size);
  require(levels <= most, GL_INVALID_OPERATION, "a texture of that size has at most {} levels", most);
  require(call.texture.name != 0, GL_INVALID_OPERATION, "the default texture cannot be immutable");
  call.checkNewFormat(*format);
  call.texture.makeImmutable(*format, size, levels);
}

void TexStorage2D(Context& context, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width, GLsizei height) {
  const GLenum first = textureTypeOf(target) == TextureType::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
  makeStorage({context, first, 2, 0, {0, 0, 0}, {width, height, 1}}, levels, internalFormat);
}

void TexStorage3D(Context& context, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width,
                  GLsizei height, GLsizei depth) {
  makeStorage({context, target, 3, 0, {0, 0, 0}, {width, height, depth}}, levels, internalFormat);
}

void GenerateMipmap(Context& context, GLenum target) {
  TextureObject& texture = context.textures.bound(textureTypeOf(target));
  const int base = texture.levelRange().value_or(LevelRange{texture.baseLevel, 0}).base;
  require(base < kMaxLevels && texture.image(base).format != nullptr, GL_INVALID_OPERATION,
          "texture {} has no image at its base level", texture.name);
  require(texture.type != TextureType::Cube || texture.isComplete({base, base}), GL_INVALID_OPERATION,
          "the faces of texture {} differ, or are empty", texture.name);
  const TextureImage& image = texture.image(base);
  const InternalFormat& format = *image.format;
  const bool isLuminanceOrAlpha = format.base == GL_LUMINANCE || format.base == GL_ALPHA || format.base == GL_LUMINANCE_ALPHA;
  if (!format.has(Aspect::Color) || format.isInteger() || !(format.isRenderable || image.isUnsized || isLuminanceOrAlpha))
    throw CallError(GL_INVALID_OPERATION, "mipmaps cannot be made of {}", enumName(format.name));
  texture.generateMipmaps(context);
}

const EntryPoint kTextureImageCalls[] = {
    RASTRUM_CALL(TexImage2D),         RASTRUM_CALL(TexImage3D),    RASTRUM_ALIAS(TexImage3D, OES),
    RASTRUM_CALL(TexSubImage2D),      RASTRUM_CALL(TexSubImage3D), RASTRUM_ALIAS(TexSubImage3D, OES),
    RASTRUM_CALL(TexStorage2D),       RASTRUM_CALL(TexStorage3D),  RASTRUM_ALIAS(TexStorage2D, EXT),
    RASTRUM_ALIAS(TexStorage3D, EXT), RASTRUM_CALL(GenerateMipmap)};

}  // namespace

const Chapter kTextureImages{kTextureImageCalls};

}  // namespace rastrum::gl
