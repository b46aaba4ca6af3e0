#include "raster/shader/float_batch.h"
#include "raster/shader/texture_functions.h"
#include "raster/texture/anisotropy.h"
#include "raster/texture/any_format.h"
#include "raster/texture/batch_filtering.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

RASTRUM_INLINE bool hasLevels(const Texture& texture, const Sampling& sampling) {
  return sampling.mip != MipFilter::None && texture.levelCount() > 1;
}

RASTRUM_INLINE void findPoints(const Texture& texture, Sampling sampling,
                               const detail::StridedArray<Vec2>& uv, PointBatch& batch) {
  const MipLevel base = texture.level(0);
  batch.count = uv.count;
  Float longest = 0;
  const bool needsSteps = hasLevels(texture, sampling);
  for (int packet = batch.done; packet < batch.count; ++packet) {
    const Vec2 at = uv[packet];
    if (needsSteps) longest = max(batch.steps[packet] = squaredSteps(at.x, at.y, base), longest);
    batch.points[packet].u = wrap(at.x, sampling.wrapU);
    batch.points[packet].v = wrap(at.y, sampling.wrapV);
  }
  batch.isMagnified = all(longerStep(longest) <= 1);
}

// A picture that is read as it is, by a blur for example, is mostly clamped, and its coordinates are its
// points. Returns how many packets were read.
RASTRUM_INLINE int filterPicture(const Texture& texture, const Sampling& sampling,
                                 const detail::StridedArray<Vec2>& uv, Texels* out) {
  using enum Wrap;
  if (hasLevels(texture, sampling) || sampling.wrapU != ClampToEdge || sampling.wrapV != ClampToEdge)
    return 0;
  return filterInPatches<TextureType::TwoD>(
      texture, {.magnify = sampling.magnify, .wrapU = ClampToEdge, .wrapV = ClampToEdge}, uv.count,
      [&](int packet) RASTRUM_INLINE_LAMBDA { return TexturePoint{uv[packet].x, uv[packet].y, 0}; }, out);
}

// Two opposite corners of each quad reach most of the cache lines that a packet needs.
RASTRUM_INLINE void prefetchCorners(const Texture& texture, const Footprints& at) {
  const size_t bytes = layoutOf(texture.format()).bytes;
  RASTRUM_UNROLL(quad, kQuads, {
    __builtin_prefetch(texture.texels() + at.texel[4 * quad] * bytes);
    __builtin_prefetch(texture.texels() + (size_t{at.texel[4 * quad + 3]} + at.pitch[4 * quad] + 1) * bytes);
  });
}

}  // namespace

bool detail::sampleBatch(const Sampler2D& sampler, const StridedArray<Vec2>& uv, Texels* out) {
  const Sampling sampling = sampler.sampling;
  if (!canFilterBatch(sampler) || sampling.maxAnisotropy > 1) return false;
  PointBatch batch;
  batch.done = filterPicture(*sampler.texture, sampling, uv, out);
  if (batch.done == uv.count) return true;
  findPoints(*sampler.texture, sampling, uv, batch);
  filterBatch<TextureType::TwoD>(*sampler.texture, sampling, batch, out);
  return true;
}

bool detail::sampleFloatBatch(const Sampler2D& sampler, const StridedArray<Vec2>& uv, Vec4* out,
                              size_t outStride) {
  const Texture& texture = *sampler.texture;
  const Sampling& sampling = sampler.sampling;
  if (texture.fastLayout() != Texture::FastLayout::None || texture.drawnLevels() != 0 ||
      !isUnrestricted(texture, sampling) || sampling.magnify != sampling.minify ||
      sampling.maxAnisotropy > 1 || ShaderWatch::current != nullptr)
    return false;
  PointBatch batch;
  findPoints(texture, sampling, uv, batch);
  BatchLevels levels;
  chooseLevels(texture, sampling.mip, batch, levels);

  const auto locateAll = sampling.magnify == Filter::Linear ? locateBatch<TextureType::TwoD, false>
                                                            : locateBatch<TextureType::TwoD, true>;
  Footprints footprints[2 * kBatchPackets];
  Footprints* end = locateAll(texture, sampling, batch, levels, firstLanes(batch.count), 0, footprints);
  if (levels.betweenLevels != 0)
    end = locateAll(texture, sampling, batch, levels, levels.betweenLevels, 1, end);

  const Footprints* next = footprints;
  const auto filterNext = [&]() RASTRUM_INLINE_LAMBDA {
    constexpr int kPrefetchDistance = 4;
    if (end - next > kPrefetchDistance) prefetchCorners(texture, next[kPrefetchDistance]);
    return filterTexels(texture, *next++);
  };
  const auto color = [&](size_t packet) -> Vec4& {
    return *reinterpret_cast<Vec4*>(reinterpret_cast<std::byte*>(out) + packet * outStride);
  };
  for (int packet = 0; packet < batch.count; ++packet) color(packet) = filterNext();
  for (const size_t packet : EachBit(levels.betweenLevels))
    color(packet) =
        weigh(color(packet), filterNext(), toFloat(load(levels.lods[packet]) & (kLodOne - 1)) / kLodOne);
  return true;
}

Vec4 detail::samplePacket(const Sampler2D& sampler, const Vec2& uv) {
  const Sampling& sampling = sampler.sampling;
  if (!hasFastPath<TextureType::TwoD>(sampler.texture, sampling)) return Lookup(sampler, uv).byQuads(0);
  const Texture& texture = *sampler.texture;
  if (sampling.maxAnisotropy > 1) {
    if (!isLinearAndUnwatched(sampling) || sampling.maxAnisotropy > kMostFastTaps)
      return Lookup(sampler, uv).byQuads(0);
    return withTexels<TextureType::TwoD>(
        texture, [&](const auto* texels) { return filterAnisotropic(texture, texels, sampling, uv); });
  }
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
