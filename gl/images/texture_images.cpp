// Texture images from a program's pixels, and mipmaps (sections 3.8.3, 3.8.5 and 3.8.10).
#include "gl/images/chapters.h"
#include "gl/images/image_call.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

void clampDepths(const ImageView& depths) {
  for (int y = 0; y < depths.size.y; ++y)
    for (float& depth : std::span(reinterpret_cast<float*>(depths.at(0, y)), depths.size.x))
      depth = clampToUnit(depth);
}

// The pixels that a call points at. Making one checks that they can be read.
class Upload {
 public:
  Upload(const ImageCall& call, const ClientFormat& client, const void* pointer)
      : call_(call),
        client_(client),
        addressing_(call.context.textures.unpack, client.pixelBytes(),
                    call.texture.target.stored(call.region.size), call.dimensions),
        bytes_(bytesToUnpack(call.context.buffers.pixelUnpack.get(), pointer, addressing_.end,
                             client.typeBytes())) {}

  bool hasPixels() const { return bytes_ != nullptr; }

  void write() const {
    call_.write([&](Aspect aspect, int slice, const ImageView& texels) {
      if (!client_.has(aspect)) return fillWithZeros(texels);
      convert(bytes_ + addressing_.of(call_.texture.target.stored({0, 0, slice})), aspect, texels);
      if (aspect == Aspect::Depth && client_.layout(aspect).encoding != Encoding::Unorm) clampDepths(texels);
    });
  }

 private:
  void convert(const std::byte* first, Aspect aspect, const ImageView& texels) const {
    PixelRows<const std::byte> from{first, ptrdiff_t(addressing_.rowPitch), client_.layout(aspect)};
    const PixelRows<std::byte> to{texels.first, texels.rowPitch,
                                  call_.image().format->transferLayout(aspect)};
    if (client_.isLuminance() && to.layout.channels[1].bits != 0)
      from.layout.channels[1] = from.layout.channels[2] = from.layout.channels[0];
    if (call_.context.textures.unpack.swapsBytes == 0)
      return convertRows(from, to, texels.size, call_.context.recorder.startedThreads());

    std::vector<std::byte> row(texels.size.x * addressing_.pixelBytes);
    for (int y = 0; y < texels.size.y; ++y) {
      std::copy_n(first + y * from.pitch, row.size(), row.begin());
      swapBytes(row, client_.typeBytes());
      convertPixels(row.data(), from.layout, texels.at(0, y), to.layout, texels.size.x);
    }
  }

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
  return name == GL_DEPTH_COMPONENT || name == GL_DEPTH_STENCIL ||
         findEffectiveFormat(name, GL_UNSIGNED_BYTE) != nullptr;
}

const InternalFormat& formatToSpecify(const Context& context, GLenum name, const ClientFormat& client) {
  const InternalFormat* format =
      context.isDesktop() ? findDesktopFormat(context, name) : findInternalFormat(name);
  require(format != nullptr || (!context.isDesktop() && isUnsizedFormat(name)), GL_INVALID_VALUE,
          "{:#x} is no internal format", name);
  if (format == nullptr) format = findEffectiveFormat(name, client.type);
  if (format == nullptr ||
      !(context.isDesktop() ? client.convertsWith(*format) : format->takes(client.format, client.type)))
    refusePixels(name, client);
  return *format;
}

void specifyImage(const ImageCall& call, GLenum internalFormat, GLint border, GLenum order, GLenum type,
                  const void* pixels) {
  const ClientFormat client(call.context, order, type);
  call.checkNewSize(border);
  const InternalFormat& format = formatToSpecify(call.context, internalFormat, client);
  call.checkNewFormat(format);
  if (call.texture.isProxy) return call.specify(format, internalFormat);
  const Upload upload(call, client, pixels);

  call.specify(format, internalFormat);
  if (upload.hasPixels()) return upload.write();
  call.writeZeros();
}

bool canUpdate(const Context& context, const TextureImage& image, const ClientFormat& client) {
  if (context.isDesktop()) return client.convertsWith(*image.format);
  // An unsized image takes any type in which it could have been made.
  return image.format->takes(client.format, client.type) ||
         (image.isUnsized && client.format == image.format->base &&
          findEffectiveFormat(client.format, client.type) != nullptr);
}

void updateImage(const ImageCall& call, GLenum order, GLenum type, const void* pixels) {
  const ClientFormat client(call.context, order, type);
  const InternalFormat& format = call.checkRegion();
  if (!canUpdate(call.context, call.image(), client)) refusePixels(format.name, client);
  if (const Upload upload(call, client, pixels); upload.hasPixels()) upload.write();
}

void TexImage1D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                GLint border, GLenum format, GLenum type, const void* pixels) {
  specifyImage({context, target, 1, level, {0, 0, 0}, {width, 1, 1}}, internalFormat, border, format, type,
               pixels);
}

void TexImage2D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                GLsizei height, GLint border, GLenum format, GLenum type, const void* pixels) {
  specifyImage({context, target, 2, level, {0, 0, 0}, {width, height, 1}}, internalFormat, border, format,
               type, pixels);
}

void TexImage3D(Context& context, GLenum target, GLint level, GLenum internalFormat, GLsizei width,
                GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type, const void* pixels) {
  specifyImage({context, target, 3, level, {0, 0, 0}, {width, height, depth}}, internalFormat, border, format,
               type, pixels);
}

void TexSubImage1D(Context& context, GLenum target, GLint level, GLint x, GLsizei width, GLenum format,
                   GLenum type, const void* pixels) {
  updateImage({context, target, 1, level, {x, 0, 0}, {width, 1, 1}}, format, type, pixels);
}

void TexSubImage2D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                   GLsizei height, GLenum format, GLenum type, const void* pixels) {
  updateImage({context, target, 2, level, {x, y, 0}, {width, height, 1}}, format, type, pixels);
}

void TexSubImage3D(Context& context, GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                   GLsizei height, GLsizei depth, GLenum format, GLenum type, const void* pixels) {
  updateImage({context, target, 3, level, {x, y, z}, {width, height, depth}}, format, type, pixels);
}

bool canMakeMipmaps(const Context& context, const TextureImage& image) {
  const InternalFormat& format = *image.format;
  if (context.isDesktop()) return !format.isInteger() && !format.has(Aspect::Stencil);
  const bool isLuminanceOrAlpha =
      format.base == GL_LUMINANCE || format.base == GL_ALPHA || format.base == GL_LUMINANCE_ALPHA;
  return format.has(Aspect::Color) && !format.isInteger() &&
         (format.isRenderable || image.isUnsized || isLuminanceOrAlpha);
}

void GenerateMipmap(Context& context, GLenum target) {
  TextureObject& texture = context.textures.bound(textureTarget(context, target));
  if (!texture.target.hasMipmaps()) refuseEnum("target with mipmaps", target);
  const int base = texture.levelRange().value_or(LevelRange{texture.baseLevel, 0}).base;
  const bool hasBase = base < kMaxLevels && texture.image(base).format != nullptr;
  if (!hasBase && context.isDesktop() && texture.type != TextureType::Cube) return;
  require(hasBase, GL_INVALID_OPERATION, "texture {} has no image at its base level", texture.name);
  require(texture.type != TextureType::Cube || texture.isComplete({base, base}), GL_INVALID_OPERATION,
          "the faces of texture {} differ, or are empty", texture.name);
  if (!canMakeMipmaps(context, texture.image(base)))
    throw CallError(GL_INVALID_OPERATION, "mipmaps cannot be made of {}",
                    enumName(texture.image(base).format->name));
  texture.generateMipmaps(context);
}

const EntryPoint kTextureImageCalls[] = {RASTRUM_DESKTOP_CALL(TexImage1D),
                                         RASTRUM_CALL(TexImage2D),
                                         RASTRUM_CALL(TexImage3D),
                                         RASTRUM_ALIAS(TexImage3D, OES),
                                         RASTRUM_DESKTOP_CALL(TexSubImage1D),
                                         RASTRUM_CALL(TexSubImage2D),
                                         RASTRUM_CALL(TexSubImage3D),
                                         RASTRUM_ALIAS(TexSubImage3D, OES),
                                         RASTRUM_CALL(GenerateMipmap)};

}  // namespace

const Chapter kTextureImages{kTextureImageCalls};

}  // namespace rastrum::gl
