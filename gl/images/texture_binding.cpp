// From a texture unit's state to what the pipeline's samplers take.
#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

Wrap wrapOf(GLenum mode) {
  return mode == GL_REPEAT          ? Wrap::Repeat
         : mode == GL_CLAMP_TO_EDGE ? Wrap::ClampToEdge
                                    : Wrap::MirroredRepeat;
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
          .minLod = parameters.minLod,
          .maxLod = parameters.maxLod};
}

// Integers cannot be filtered, nor can a sized depth unless it is compared (section 3.8.13).
bool allowsFilters(const TextureImage& image, const SamplerParameters& parameters) {
  const bool isPlainDepth =
      image.format->has(Aspect::Depth) && !image.isUnsized && parameters.compareMode == GL_NONE;
  return (!image.format->isInteger() && !isPlainDepth) ||
         (parameters.magFilter == GL_NEAREST &&
          (parameters.minFilter == GL_NEAREST || parameters.minFilter == GL_NEAREST_MIPMAP_NEAREST));
}

bool suitsSampler(const InternalFormat& format, const glsl::Type& sampler) {
  return format.isInteger() == (sampler.scalar != glsl::Scalar::Float) &&
         (!sampler.isShadow || format.has(Aspect::Depth));
}

// First from the stored channels to those of the base format (table 3.24), then by the program's swizzle.
std::array<glsl::Swizzle, 4> swizzleOf(const TextureObject& texture, const TextureImage& image) {
  using enum glsl::Swizzle;
  const InternalFormat& format = *image.format;
  std::array base{Red, Green, Blue, Alpha};
  for (int channel = 0; channel < 4; ++channel)
    if (format.bits(channel) == 0) base[channel] = channel == 3 ? One : Zero;
  if (format.has(Aspect::Depth)) base[0] = Red;
  // OES_depth_texture reads depth as luminance.
  if (format.base == GL_LUMINANCE || format.base == GL_LUMINANCE_ALPHA ||
      (format.has(Aspect::Depth) && image.isUnsized))
    base[1] = base[2] = Red;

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
void optimizeIfSettled(MipChain& chain) {
  constexpr int kLongestWait = 1 << 20;
  ImageStorage& storage = *chain.storage;
  if (storage.texels.fastLayout() != Texture::FastLayout::Rgba8 ||
      ++storage.readsSinceChange < chain.readsBeforeOptimizing)
    return;
  storage.texels.optimize();
  storage.readsSinceChange = 0;
  chain.readsBeforeOptimizing = std::min(4 * chain.readsBeforeOptimizing, kLongestWait);
}

}  // namespace

BoundTexture bindTexture(Context& context, int unit, const glsl::Type& sampler) {
  TextureObject& texture = context.textures.bound(unit, *sampler.sampler);
  const SamplerObject* const object = context.textures.units[unit].sampler.get();
  const SamplerParameters& parameters = object != nullptr ? object->parameters : texture.parameters;
  std::optional<LevelRange> levels = texture.levelRange();
  if (!levels) return {};
  const TextureImage& base = texture.image(levels->base);
  if (!allowsFilters(base, parameters) || !suitsSampler(*base.format, sampler)) return {};

  const bool isAttached = attaches(*context.framebuffers.draw, texture);
  // With no mip filter, textureSize() still sees the other levels, unless one of them may be drawn into.
  if (!parameters.usesMipmaps() && (!texture.isComplete(*levels) || isAttached)) levels->last = levels->base;
  MipChain* const chain = texture.chainToSample(context, *levels);
  if (chain == nullptr) return {};
  optimizeIfSettled(*chain);

  Sampling sampling = samplingOf(parameters);
  sampling.baseLevel = uint8_t(levels->base - chain->firstLevel);
  sampling.maxLevel = int16_t(levels->last - chain->firstLevel);
  sampling.isSeamless = !context.isDesktop() || context.fixed.seamlessCubeMaps;
  return {{&chain->storage->texels, sampling, Compare(parameters.compareFunction - GL_NEVER),
           swizzleOf(texture, base), base.format->componentType() != GL_FLOAT},
          chain->storage,
          isAttached};
}

}  // namespace rastrum::gl
