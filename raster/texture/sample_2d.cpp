#include "raster/shader/texture_functions.h"
#include "raster/texture/batch_filtering.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

bool detail::sampleBatch(const Sampler2D& sampler, const StridedArray<Vec2>& uv, Texels* out) {
  const Sampling sampling = sampler.sampling;
  if (!canFilterBatch(sampler) || sampling.maxAnisotropy > 1) return false;
  const MipLevel base = sampler.texture->level(0);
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
  filterBatch<TextureType::TwoD>(*sampler.texture, sampling, batch, out);
  return true;
}

Vec4 detail::samplePacket(const Sampler2D& sampler, const Vec2& uv) {
  const Sampling& sampling = sampler.sampling;
  if (!hasFastPath<TextureType::TwoD>(sampler.texture, sampling) || sampling.maxAnisotropy > 1)
    return Lookup(sampler, uv).byQuads(0);
  const Texture& texture = *sampler.texture;
  return filter<TextureType::TwoD>(texture, sampling, wrap(uv, sampling),
                                   longerStep(squaredSteps(uv.x, uv.y, texture.level(0))));
}

Vec4 textureLod(const Sampler2D& sampler, const Vec2& uv, const Float& level) {
  const Sampling& sampling = sampler.sampling;
  if (!hasFastPath<TextureType::TwoD>(sampler.texture, sampling))
    return detail::Lookup(sampler, uv).atLod(level);
  const Texture& texture = *sampler.texture;
  if (texture.levelCount() > 1 || !isLinearAndUnwatched(sampling))
    return filterAtLod<TextureType::TwoD>(texture, sampling, wrap(uv, sampling), fixedLod(level));
  return withTexels<TextureType::TwoD>(texture, [&](const auto* texels) RASTRUM_INLINE_LAMBDA {
    return filterLargestLevel<TextureType::TwoD>(texture, texels, sampling, wrap(uv, sampling));
  });
}

RASTRUM_WIDE_END
}  // namespace rastrum
