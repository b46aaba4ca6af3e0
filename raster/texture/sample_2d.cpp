#include "raster/shader/texture_functions.h"
#include "raster/texture/batch_filtering.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Brings any coordinate, even NaN, into 0 to 1. A clamped one is left for each level to clamp.
RASTRUM_INLINE Float wrap(const Float& coordinate, Wrap mode) {
  if (mode == Wrap::Repeat) return max(fract(coordinate), 0);
  if (mode == Wrap::ClampToEdge) return coordinate;
  return max(1 - abs(2 * fract(coordinate * 0.5F) - 1), 0);
}

RASTRUM_INLINE TexturePoint wrap(const Vec2& uv, const Sampling& sampling) {
  return {wrap(uv.x, sampling.wrapU), wrap(uv.y, sampling.wrapV), 0};
}

// Several samples along the pixel's longer step, from the level that suits their spacing
// (OpenGL 4.6, section 8.14.1).
[[gnu::noinline]] Vec4 sampleAnisotropically(const MipChain& chain, const Sampling& sampling,
                                             const Vec2& uv) {
  const Float steps = squaredSteps(uv.x, uv.y, chain.level(0));
  const Float across = quadLane<1>(steps), up = quadLane<2>(steps), longer = max(across, up);
  const Float count = clamp(ceil(sqrt(longer / max(min(across, up), 1)) - 0.01F), 1, sampling.maxAnisotropy);
  const Vec2 step = select(across > up, dFdx(uv), dFdy(uv)) / count;
  const Int lod = lodOfSquaredLength(longer / (count * count));

  Vec4 sum(0);
  for (int tap = 0; any(tap < count); ++tap) {
    const TexturePoint point = wrap(uv + step * (float(tap) - (count - 1) * 0.5F), sampling);
    sum += select(tap < count, filterAnyWay<false>(chain, sampling, point, lod), 0.0F);
  }
  return sum / count;
}

}  // namespace

bool detail::sampleBatch(const Sampler2D& sampler, const Column<Vec2>& uv, Texels* out) {
  const Sampling sampling = sampler.sampling;
  if (!canFilterBatch(sampler) || sampling.maxAnisotropy > 1) return false;
  const MipLevel base = sampler.texture->chain().level(0);
  PointBatch batch;
  batch.count = uv.count;
  Float longest = 0;
  const bool hasLevels = sampling.mip != MipFilter::None;
  for (int packet = 0; packet < batch.count; ++packet) {
    const Vec2 at = uv[packet];
    if (hasLevels) longest = max(batch.steps[packet] = squaredSteps(at.x, at.y, base), longest);
    batch.points[packet].u = wrap(at.x, sampling.wrapU);
    batch.points[packet].v = wrap(at.y, sampling.wrapV);
  }
  batch.isMagnified = all(longerStep(longest) <= 1);
  filterBatch<false>(sampler.texture->chain(), sampling, batch, out);
  return true;
}

Vec4 detail::samplePacket(const Sampler2D& sampler, const Vec2& uv) {
  const MipChain& chain = chainOf(sampler, "Sampler2D");
  const Sampling& sampling = sampler.sampling;
  if (sampling.maxAnisotropy > 1) return sampleAnisotropically(chain, sampling, uv);
  return filter<false>(chain, sampling, wrap(uv, sampling),
                       longerStep(squaredSteps(uv.x, uv.y, chain.level(0))));
}

Vec4 textureLod(const Sampler2D& sampler, const Vec2& uv, const Float& level) {
  const MipChain& chain = chainOf(sampler, "Sampler2D");
  const Sampling& sampling = sampler.sampling;
  if (chain.levelCount() == 1 && isUsual(chain, sampling))
    return withTexelType<false>(chain, [&]<class Texel>(Texel) RASTRUM_INLINE_LAMBDA {
      return filterLargestLevel<Texel, false>(chain, sampling, wrap(uv, sampling));
    });
  return filterAnyWay<false>(chain, sampling, wrap(uv, sampling), fixedLod(level));
}

Float textureQueryLod(const Sampler2D& sampler, const Vec2& uv) {
  const Float steps = squaredSteps(uv.x, uv.y, chainOf(sampler, "Sampler2D").level(0));
  return toFloat(lodOfSquaredLength(longerStep(steps))) / kLodOne;
}

RASTRUM_WIDE_END
}  // namespace rastrum
