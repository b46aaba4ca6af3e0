// From a texture unit's state to what the pipeline's samplers take.
#include <glm/common.hpp>

#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

// The compatibility profile's GL_CLAMP is taken for GL_CLAMP_TO_EDGE, which is what most programs mean by it.
Wrap wrapOf(GLenum mode) {
  switch (mode) {
    case GL_REPEAT: return Wrap::Repeat;
    case GL_MIRRORED_REPEAT: return Wrap::MirroredRepeat;
    case GL_MIRROR_CLAMP_TO_EDGE: return Wrap::MirrorClampToEdge;
    case GL_CLAMP_TO_BORDER: return Wrap::ClampToBorder;
    default: return Wrap::ClampToEdge;
  }
}

// It counts as a texel of that format.
glm::vec4 borderColorOf(const SamplerParameters& parameters, GLenum componentType) {
  if (componentType == GL_UNSIGNED_NORMALIZED) return clampToUnit(parameters.borderColor);
  return componentType == GL_SIGNED_NORMALIZED ? glm::clamp(parameters.borderColor, -1.0F, 1.0F)
                                               : parameters.borderColor;
}

Sampling samplingOf(const SamplerParameters& parameters) {
  const GLenum min = parameters.minFilter;
  const bool isLinear = min == GL_LINEAR || min == GL_LINEAR_MIPMAP_NEAREST || min == GL_LINEAR_MIPMAP_LINEAR;
  const bool mixesLevels = min == GL_NEAREST_MIPMAP_LINEAR || min == GL_LINEAR_MIPMAP_LINEAR;
  return {.magnify = parameters.magFilter == GL_LINEAR ? Filter::Linear : Filter::Nearest,
          .minify = isLinear ? Filter::Linear : Filter::Nearest,
          .mip = !parameters.usesMipmaps() ? MipFilter::None
                 : mixesLevels             ? MipFilter::Linear
                                           : MipFilter::Nearest,
          .wrapU = wrapOf(parameters.wrap[0]),
          .wrapV = wrapOf(parameters.wrap[1]),
          .maxAnisotropy = uint8_t(parameters.maxAnisotropy),
          .wrapW = wrapOf(parameters.wrap[2]),
          .lodBias = std::clamp<float>(parameters.lodBias, -kMaxLevels, kMaxLevels),
          .minLod = parameters.minLod,
          .maxLod = parameters.maxLod};
}

// The two kinds of clamping differ only for a linear filter.
void reportBlendWithBorder(const SamplerParameters& parameters, const Sampling& sampling) {
  if (std::ranges::count(parameters.wrap, GLenum{GL_CLAMP}) > 0 &&
      (sampling.magnify == Filter::Linear || sampling.minify == Filter::Linear))
    reportLacking("GL_CLAMP's border colour");
}

// Integers cannot be filtered, nor in OpenGL ES can a sized depth unless it is compared (section 3.8.13).
bool allowsFilters(const Context& context, const TextureImage& image, const SamplerParameters& parameters) {
  const bool isPlainDepth = !context.isDesktop() && image.format->has(Aspect::Depth) && !image.isUnsized &&
                            parameters.compareMode == GL_NONE;
  return (!image.format->isInteger() && !isPlainDepth) ||
         (parameters.magFilter == GL_NEAREST &&
          (parameters.minFilter == GL_NEAREST || parameters.minFilter == GL_NEAREST_MIPMAP_NEAREST));
}

bool suitsSampler(const InternalFormat& format, const glsl::Type& sampler) {
  return format.isInteger() == (sampler.scalar != glsl::Scalar::Float) &&
         (!sampler.isShadow || format.has(Aspect::Depth));
}

// The base format as which a texture reads. That of depth is luminance in OES_depth_texture.
GLenum baseToRead(const Context& context, const TextureObject& texture, const TextureImage& image,
                  bool isCompared) {
  if (image.format->has(Aspect::Color)) return image.format->base;
  if (context.api != Api::Compatibility) return image.isUnsized ? GL_LUMINANCE : GL_RED;
  // From GLSL 1.30 on, a comparison's result is its red.
  return isCompared && texture.depthMode == GL_ALPHA ? GL_INTENSITY : texture.depthMode;
}

// First from the stored channels to those of the base format (table 3.24), then by the program's swizzle.
std::array<glsl::Swizzle, 4> swizzleOf(const TextureObject& texture, const InternalFormat& format,
                                       GLenum readAs) {
  using enum glsl::Swizzle;
  std::array base{Red, Green, Blue, Alpha};
  for (int channel = 0; channel < 4; ++channel)
    if (format.bits(channel) == 0) base[channel] = channel == 3 ? One : Zero;
  if (format.has(Aspect::Depth)) base[readAs == GL_ALPHA ? 3 : 0] = Red;
  if (readAs == GL_LUMINANCE || readAs == GL_LUMINANCE_ALPHA) base[1] = base[2] = Red;
  if (readAs == GL_INTENSITY) base.fill(Red);

  std::array<glsl::Swizzle, 4> swizzle{};
  std::ranges::transform(texture.swizzle, swizzle.begin(), [&](GLenum source) {
    return source == GL_ZERO ? Zero : source == GL_ONE ? One : base[source - GL_RED];
  });
  return swizzle;
}

bool attaches(const FramebufferObject& framebuffer, const TextureObject& texture) {
  return std::ranges::any_of(framebuffer.points,
                             [&](const AttachmentPoint& point) { return point.texture.get() == &texture; });
}

// A texture that keeps changing waits longer each time, so that it seldom pays for a layout in vain.
void optimizeIfSettled(Recorder& recorder, MipChain& chain) {
  constexpr int kLongestWait = 1 << 20;
  ImageStorage& storage = *chain.storage;
  if (storage.isOptimized || ++storage.readsSinceChange < chain.readsBeforeOptimizing) return;
  recorder.waitFor(storage);
  storage.texels.optimize();
  storage.isOptimized = true;
  chain.readsBeforeOptimizing = std::min(4 * chain.readsBeforeOptimizing, kLongestWait);
}

// EXT_texture_sRGB_decode. The copy is kept, unless the draw at hand may change the texels.
std::shared_ptr<ImageStorage> withoutDecoding(Context& context, const TextureObject& texture,
                                              const MipChain& chain, bool isAttached) {
  ImageStorage& storage = *chain.storage;
  if (storage.undecoded) return storage.undecoded;
  context.recorder.finishDrawingInto(storage);
  const Texture& from = storage.texels;
  auto copy = std::make_shared<ImageStorage>(*findInternalFormat(GL_RGBA8), from.description());
  for (int level = 0; level < from.levelCount(); ++level) {
    for (int layer = 0; layer < from.imageCount(level); ++layer) {
      if (texture.attachment(chain.firstLevel + level, layer).storage != chain.storage) continue;
      ConstImageView bytes = from.view(level, layer);
      bytes.format = Format::Rgba8;
      copy->texels.write(bytes, level, layer);
    }
  }
  if (!isAttached) storage.undecoded = copy;
  return copy;
}

BoundTexture bindBufferTexture(Context& context, TextureObject& texture, const glsl::Type& sampler) {
  TextureBuffer& source = texture.buffer;
  source.updateCopy(context.recorder.startedThreads());
  if (!source.copy || !suitsSampler(*source.format, sampler)) return {};
  return {{.texture = &source.copy->texels,
           .swizzle = swizzleOf(texture, *source.format, source.format->base),
           .bufferTexels = source.texelCount()},
          source.copy};
}

const SamplerParameters& parametersAt(const TextureUnit& unit, const TextureObject& texture) {
  return unit.sampler && !texture.target.isMultisample() ? unit.sampler->parameters : texture.parameters;
}

}  // namespace

BoundTexture bindTexture(Context& context, int unit, const glsl::Type& sampler) {
  TextureObject& texture = context.textures.bound(unit, targetReadBy(sampler));
  if (sampler.form == glsl::SamplerForm::Buffer) return bindBufferTexture(context, texture, sampler);
  const SamplerParameters& parameters = parametersAt(context.textures.units[unit], texture);
  std::optional<LevelRange> levels = texture.levelRange();
  if (!levels) return {};
  const TextureImage& base = texture.image(levels->base);
  if (!allowsFilters(context, base, parameters) || !suitsSampler(*base.format, sampler)) return {};

  const bool isAttached = attaches(*context.framebuffers.draw, texture);
  // With no mip filter, textureSize() still sees the other levels, unless one of them may be drawn into.
  if (!parameters.usesMipmaps() && (!texture.isComplete(*levels) || isAttached)) levels->last = levels->base;
  MipChain* const chain = texture.chainToSample(context, *levels);
  if (chain == nullptr) return {};
  optimizeIfSettled(context.recorder, *chain);

  Sampling sampling = samplingOf(parameters);
  if (context.api == Api::Compatibility) reportBlendWithBorder(parameters, sampling);
  sampling.baseLevel = uint8_t(levels->base - chain->firstLevel);
  sampling.maxLevel = int16_t(levels->last - chain->firstLevel);
  sampling.isSeamless = !context.isDesktop() || context.fixed.seamlessCubeMaps;
  if (texture.target.isOneD() || texture.type == TextureType::Cube) sampling.wrapV = Wrap::ClampToEdge;
  if (texture.type == TextureType::Cube) sampling.wrapU = Wrap::ClampToEdge;

  const bool skipsDecoding = parameters.srgbDecode == GL_SKIP_DECODE_EXT && base.format->isSrgb();
  auto storage = skipsDecoding ? withoutDecoding(context, texture, *chain, isAttached) : chain->storage;
  const GLenum componentType = base.format->componentType();
  return {{.texture = &storage->texels,
           .sampling = sampling,
           .compare = Compare(parameters.compareFunction - GL_NEVER),
           .swizzle = swizzleOf(texture, *base.format, baseToRead(context, texture, base, sampler.isShadow)),
           .clampsReference = componentType != GL_FLOAT,
           .borderColor = borderColorOf(parameters, componentType)},
          std::move(storage),
          isAttached};
}

}  // namespace rastrum::gl
