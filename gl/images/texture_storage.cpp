// Textures that start without pixels: immutable ones (section 3.8.4) and those of several samples
// (OpenGL 4.6, section 8.8).
#include "gl/images/chapters.h"
#include "gl/images/image_call.h"
#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

const InternalFormat& formatToStore(const Context& context, GLenum name) {
  const InternalFormat* const format = findSizedFormat(context, name);
  if (format == nullptr || format->name == GL_STENCIL_INDEX8) refuseEnum("sized format of textures", name);
  return *format;
}

void makeStorage(const ImageCall& call, GLsizei levels, GLenum internalFormat, bool hasFixedSamples = true) {
  const InternalFormat& format = formatToStore(call.context, internalFormat);
  const glm::ivec3 size = call.region.size;
  require(std::min({size.x, size.y, size.z, levels}) >= 1, GL_INVALID_VALUE,
          "each side, and the levels, must be at least 1");
  call.checkNewSize(0);
  const int most = call.texture.target.levelsInChain(size);
  require(levels <= most, GL_INVALID_OPERATION, "a texture of that size has at most {} levels", most);
  require(call.texture.name != 0 || call.texture.isProxy, GL_INVALID_OPERATION,
          "the default texture cannot be immutable");
  call.checkNewFormat(format);
  TextureImage first = call.newImage(format, internalFormat);
  first.hasFixedSamples = hasFixedSamples;
  call.texture.makeImmutable(first, first.format != nullptr ? levels : 0);
}

void TexStorage1D(Context& context, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width) {
  makeStorage({context, target, 1, 0, {0, 0, 0}, {width, 1, 1}}, levels, internalFormat);
}

void TexStorage2D(Context& context, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width,
                  GLsizei height) {
  if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
    refuseEnum("texture target", target);
  const GLenum first = target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
  makeStorage({context, first, 2, 0, {0, 0, 0}, {width, height, 1}}, levels, internalFormat);
}

void TexStorage3D(Context& context, GLenum target, GLsizei levels, GLenum internalFormat, GLsizei width,
                  GLsizei height, GLsizei depth) {
  makeStorage({context, target, 3, 0, {0, 0, 0}, {width, height, depth}}, levels, internalFormat);
}

enum class Mutability : uint8_t { Mutable, Immutable };

// Any count of samples gets four.
void specifySamples(const ImageCall& call, Mutability mutability, GLsizei samples, GLenum internalFormat,
                    bool areFixed) {
  require(samples >= 1, GL_INVALID_VALUE, "there must be at least one sample");
  const InternalFormat* const format = findDesktopFormat(call.context, internalFormat);
  if (format == nullptr || !format->isRenderableIn(call.context) || isGenericCompressed(internalFormat) ||
      format->name == GL_STENCIL_INDEX8)
    refuseEnum("format of textures that can be drawn into", internalFormat);
  if (samples > kMaxSamples && call.texture.isProxy) return call.texture.specify(0, 0, {});
  require(samples <= kMaxSamples, GL_INVALID_OPERATION, "there are at most {} samples", kMaxSamples);
  if (mutability == Mutability::Immutable) return makeStorage(call, 1, internalFormat, areFixed);

  call.checkNewSize(0);
  call.checkNewFormat(*format);
  TextureImage image = call.newImage(*format, internalFormat);
  image.hasFixedSamples = areFixed;
  call.texture.specify(0, 0, image);
  call.writeZeros();
}

template <Mutability kMutability>
void specifySamples2D(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                      GLsizei height, GLboolean areFixed) {
  specifySamples({context, target, 2, 0, {0, 0, 0}, {width, height, 1}, ImageCall::Samples::Several},
                 kMutability, samples, format, areFixed != 0);
}

template <Mutability kMutability>
void specifySamples3D(Context& context, GLenum target, GLsizei samples, GLenum format, GLsizei width,
                      GLsizei height, GLsizei depth, GLboolean areFixed) {
  specifySamples({context, target, 3, 0, {0, 0, 0}, {width, height, depth}, ImageCall::Samples::Several},
                 kMutability, samples, format, areFixed != 0);
}

constexpr auto& TexImage2DMultisample = specifySamples2D<Mutability::Mutable>;
constexpr auto& TexImage3DMultisample = specifySamples3D<Mutability::Mutable>;
constexpr auto& TexStorage2DMultisample = specifySamples2D<Mutability::Immutable>;
constexpr auto& TexStorage3DMultisample = specifySamples3D<Mutability::Immutable>;

// The texels may then hold anything, so they stay as they are (ARB_invalidate_subdata).
void InvalidateTexSubImage(Context& context, GLuint name, GLint level, GLint x, GLint y, GLint z,
                           GLsizei width, GLsizei height, GLsizei depth) {
  const TextureObject* const texture = context.shared->textures.find(name).get();
  require(texture != nullptr, GL_INVALID_VALUE, "there is no texture {}", name);
  texture->target.checkLevel(level);
  const glm::ivec3 size = texture->target.stored(texture->image(level).size);
  require(std::min({x, y, z, width, height, depth}) >= 0 && width <= size.x - x && height <= size.y - y &&
              depth <= size.z * texture->faces() - z,
          GL_INVALID_VALUE, "the region is not within the image");
}

void InvalidateTexImage(Context& context, GLuint name, GLint level) {
  InvalidateTexSubImage(context, name, level, 0, 0, 0, 0, 0, 0);
}

std::optional<StateValue> multisampleTextureState(Context&, GLenum name, std::optional<GLuint> index) {
  if (index || (name != GL_MAX_COLOR_TEXTURE_SAMPLES && name != GL_MAX_DEPTH_TEXTURE_SAMPLES &&
                name != GL_MAX_INTEGER_SAMPLES))
    return std::nullopt;
  return kMaxSamples;
}

const EntryPoint kTextureStorageCalls[] = {RASTRUM_DESKTOP_CALL(TexStorage1D),
                                           RASTRUM_CALL(TexStorage2D),
                                           RASTRUM_CALL(TexStorage3D),
                                           RASTRUM_ALIAS(TexStorage2D, EXT),
                                           RASTRUM_ALIAS(TexStorage3D, EXT),
                                           RASTRUM_DESKTOP_CALL(TexImage2DMultisample),
                                           RASTRUM_DESKTOP_CALL(TexImage3DMultisample),
                                           RASTRUM_DESKTOP_CALL(TexStorage2DMultisample),
                                           RASTRUM_DESKTOP_CALL(TexStorage3DMultisample),
                                           RASTRUM_DESKTOP_CALL(InvalidateTexImage),
                                           RASTRUM_DESKTOP_CALL(InvalidateTexSubImage)};

}  // namespace

const Chapter kTextureStorage{.calls = kTextureStorageCalls, .desktopState = multisampleTextureState};

}  // namespace rastrum::gl
