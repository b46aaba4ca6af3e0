#include "raster/shader/texture_functions.h"
#include "raster/texture/batch_filtering.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Coordinates on different faces cannot be subtracted, so a quad that crosses an edge is measured on the
// plane of its first pixel's face. A pixel that looks along that plane lands at NaN, which counts as far.
[[gnu::noinline]] Float stepsAcrossFaces(const Vec3& direction, const MipLevel& base) {
  const Vec3 first(quadLane<0>(direction.x), quadLane<0>(direction.y), quadLane<0>(direction.z));
  const TexturePoint point = project(direction, majorAxis(first));
  return min(squaredSteps(point.u, point.v, base), INFINITY);
}

RASTRUM_INLINE Float stepsOnCube(const Vec3& direction, const TexturePoint& point, const MipLevel& base) {
  if (all(point.layer == quadLane<0>(point.layer))) [[likely]]
    return squaredSteps(point.u, point.v, base);
  return stepsAcrossFaces(direction, base);
}

}  // namespace

bool detail::sampleBatch(const CubeSampler& sampler, const StridedArray<Vec3>& direction, Texels* out) {
  if (!canFilterBatch(sampler)) return false;
  const MipLevel base = sampler.texture->level(0);
  PointBatch batch;
  batch.count = direction.count;
  for (int packet = 0; packet < batch.count; ++packet)
    batch.points[packet] = project(direction[packet], majorAxis(direction[packet]));
  Float longest = 0;
  for (int packet = 0; packet < batch.count; ++packet) {
    TexturePoint& point = batch.points[packet];
    longest = max(batch.steps[packet] = stepsOnCube(direction[packet], point, base), longest);
    point.u = saturate(point.u);
    point.v = saturate(point.v);
  }
  batch.isMagnified = all(longerStep(longest) <= 1);
  filterBatch<TextureType::Cube>(*sampler.texture, sampler.sampling, batch, out);
  return true;
}

Vec4 detail::samplePacket(const CubeSampler& sampler, const Vec3& direction) {
  if (!hasFastPath<TextureType::Cube>(sampler.texture, sampler.sampling))
    return Lookup(sampler, direction).byQuads(0);
  const Texture& texture = *sampler.texture;
  const TexturePoint point = project(direction, majorAxis(direction));
  return filter<TextureType::Cube>(texture, sampler.sampling, onFace(point),
                                   longerStep(stepsOnCube(direction, point, texture.level(0))));
}

Vec4 textureLod(const CubeSampler& sampler, const Vec3& direction, const Float& level) {
  if (!hasFastPath<TextureType::Cube>(sampler.texture, sampler.sampling))
    return detail::Lookup(sampler, direction).atLod(level);
  return filterAtLod<TextureType::Cube>(*sampler.texture, sampler.sampling, pointOnCube(direction),
                                        fixedLod(level));
}

RASTRUM_WIDE_END
}  // namespace rastrum
