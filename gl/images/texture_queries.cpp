// What a texture's images are, and what they hold (OpenGL 4.6, sections 8.11.3 and 8.11.4).
#include "gl/capturing/capturer.h"
#include "gl/images/chapters.h"
#include "gl/images/compressed_images.h"
#include "gl/images/download.h"
#include "raster/sample_grid.h"

namespace rastrum::gl {
namespace {

void GetTexImage(Context& context, GLenum name, GLint level, GLenum format, GLenum type, void* pointer) {
  const ImageTarget named(context, name);
  const TextureTarget& target = *named.target;
  if (named.isProxy || target.isMultisample() || name == GL_TEXTURE_BUFFER)
    refuseEnum("target that can be read", name);
  target.checkLevel(level);
  const ClientFormat client(context, format, type);
  if (format == GL_STENCIL_INDEX) refuseEnum("format of textures", format);
  const TextureObject& texture = context.textures.named(named);
  const TextureImage& image = texture.image(level, named.face);
  if (!image.chain) return;
  if (!client.convertsWith(*image.format) ||
      (client.has(Aspect::Stencil) && !image.format->has(Aspect::Stencil)))
    throw CallError(GL_INVALID_OPERATION, "{} cannot be read as {}", enumName(image.format->name),
                    enumName(format));

  const Download download(context, client, target.stored(image.size), target.dimensions, pointer);
  context.recorder.finishDrawingInto(*image.chain->storage);
  if (Capturer::instance != nullptr)
    Capturer::instance->readBack(context, texture.attachment(level, named.face));
  for (int slice = 0; slice < image.size.z; ++slice)
    for (const Aspect aspect : kAspects)
      if (client.has(aspect))
        download.pack(texture.attachment(level, named.face + slice), aspect, {{0, 0}, image.size, image.size},
                      target.stored({0, 0, slice}));
}

struct ComponentQuery {
  GLenum size, type;
};

// As InternalFormat::bits() counts them, and then the two that it takes for red.
constexpr ComponentQuery kComponentQueries[] = {{GL_TEXTURE_RED_SIZE, GL_TEXTURE_RED_TYPE},
                                                {GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_GREEN_TYPE},
                                                {GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_BLUE_TYPE},
                                                {GL_TEXTURE_ALPHA_SIZE, GL_TEXTURE_ALPHA_TYPE},
                                                {GL_TEXTURE_DEPTH_SIZE, GL_TEXTURE_DEPTH_TYPE},
                                                {GL_TEXTURE_STENCIL_SIZE, GL_TEXTURE_STENCIL_SIZE},
                                                {GL_TEXTURE_LUMINANCE_SIZE, GL_TEXTURE_LUMINANCE_TYPE},
                                                {GL_TEXTURE_INTENSITY_SIZE, GL_TEXTURE_INTENSITY_TYPE}};

int componentBits(const InternalFormat& format, size_t component) {
  const size_t ofRed = format.base == GL_LUMINANCE || format.base == GL_LUMINANCE_ALPHA ? 6
                       : format.base == GL_INTENSITY                                    ? 7
                                                                                        : 0;
  return component == ofRed ? format.redBits : component == 0 || component > 5 ? 0 : format.bits(component);
}

GLenum reportedFormat(const TextureImage& image) {
  if (image.format == nullptr) return GL_RGBA;
  // A generic compressed format is named as what it has become.
  return isGenericCompressed(image.givenFormat) ? image.format->name : image.givenFormat;
}

double levelParameter(const TextureObject& texture, const TextureImage& image, GLenum name) {
  const InternalFormat* const format = image.format;
  for (size_t component = 0; component < std::size(kComponentQueries); ++component) {
    const int bits = format != nullptr ? componentBits(*format, component) : 0;
    if (name == kComponentQueries[component].size) return bits;
    if (name == kComponentQueries[component].type) return bits != 0 ? format->componentType() : GL_NONE;
  }
  const glm::ivec3 size = texture.target.stored(image.size);
  const bool isCompressed = format != nullptr && format->isCompressed();
  const BufferRange& range = texture.buffer.range;
  switch (name) {
    case GL_TEXTURE_WIDTH: return size.x;
    case GL_TEXTURE_HEIGHT: return size.y;
    case GL_TEXTURE_DEPTH: return size.z;

    case GL_TEXTURE_INTERNAL_FORMAT: return reportedFormat(image);
    case GL_TEXTURE_SHARED_SIZE: return image.givenFormat == GL_RGB9_E5 ? 5 : 0;
    case GL_TEXTURE_SAMPLES: return format != nullptr && texture.target.isMultisample() ? kMaxSamples : 0;
    case GL_TEXTURE_FIXED_SAMPLE_LOCATIONS: return double(image.hasFixedSamples);
    case GL_TEXTURE_COMPRESSED: return double(isCompressed);
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
      require(isCompressed && !texture.isProxy, GL_INVALID_OPERATION, "there is no compressed image");
      return double(compressedBytes(*format, size));
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING: return nameOf(range.buffer.get());
    case GL_TEXTURE_BUFFER_OFFSET: return double(range.offset);
    case GL_TEXTURE_BUFFER_SIZE: return double(range.size != 0 ? range.size : range.bytes().size());
    default: refuseEnum("parameter of a level", name);
  }
}

template <class T>
void getLevelParameter(Context& context, GLenum target, GLint level, GLenum name, T* out) {
  const ImageTarget named(context, target);
  named.target->checkLevel(level);
  const TextureObject& texture = context.textures.named(named);
  TextureImage image = texture.image(level, named.face);
  if (const TextureBuffer& buffer = texture.buffer; target == GL_TEXTURE_BUFFER)
    image = {
        .format = buffer.format, .size = {buffer.texelCount(), 1, 1}, .givenFormat = buffer.format->name};
  const bool asksForBorder = name == GL_TEXTURE_BORDER && !context.isCore();
  StateValue(asksForBorder ? 0 : levelParameter(texture, image, name)).writeTo(out);
}

constexpr auto& GetTexLevelParameteriv = getLevelParameter<GLint>;
constexpr auto& GetTexLevelParameterfv = getLevelParameter<GLfloat>;

const EntryPoint kTextureQueryCalls[] = {RASTRUM_DESKTOP_CALL(GetTexImage),
                                         RASTRUM_DESKTOP_CALL(GetTexLevelParameteriv),
                                         RASTRUM_DESKTOP_CALL(GetTexLevelParameterfv)};

}  // namespace

const Chapter kTextureQueries{kTextureQueryCalls};

}  // namespace rastrum::gl
