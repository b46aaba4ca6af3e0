#include "raster/shader/texture_functions.h"
#include "raster/texture/batch_filtering.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Coordinates on different faces cannot be subtracted. So in a quad that crosses an edge, each pixel measures
// the direction's gradients on its own face, and the longest step counts.
[[gnu::noinline]] Float stepsAcrossFaces(const Vec3& direction, const TexturePoint& point,
                                         const MipLevel& base) {
  const Vec2 across = stepOnFace(direction, dFdx(direction)) * base.width,
             up = stepOnFace(direction, dFdy(direction)) * base.width;
  const Int longest = quadMax(floatBitsToInt(max(max(dot(across, across), dot(up, up)), 0)));
  return select(quadOr(point.layer ^ quadLane<0>(point.layer)) == 0, squaredSteps(point.u, point.v, base),
                intBitsToFloat(longest));
}

RASTRUM_INLINE Float stepsOnCube(const Vec3& direction, const TexturePoint& point, const MipLevel& base) {
  if (all(point.layer == quadLane<0>(point.layer))) [[likely]]
    return squaredSteps(point.u, point.v, base);
  return stepsAcrossFaces(direction, TexturePoint(point), base);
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
