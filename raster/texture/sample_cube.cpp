#include "raster/shader/texture_functions.h"
#include "raster/texture/batch_filtering.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// The axis along which a direction is longest. Where neither mask is set, that is X.
struct MajorAxis {
  Mask yOverX, z;
};

RASTRUM_INLINE MajorAxis majorAxis(const Vec3& direction) {
  const Vec3 size = abs(direction);
  return {size.y > size.x, size.z > max(size.x, size.y)};
}

// Table 8.19 of OpenGL 4.6, without branches; cube_face.h has it as a table.
RASTRUM_INLINE TexturePoint project(const Vec3& d, const MajorAxis& axis) {
  const Mask isY = butNot(axis.yOverX, axis.z);
  const Float major = select(axis.z, d.z, select(isY, d.y, d.x));
  const Float right = select(isY, d.x, flipSign(select(axis.z, d.x, -d.z), major));
  const Float down = select(isY, flipSign(d.z, major), -d.y);
  const Float scale = 0.5F / abs(major);
  const Int face =
      select(axis.z, Int(4), select(isY, Int(2), Int(0))) + shiftInZeros(floatBitsToInt(major), 31);
  return {right * scale + 0.5F, down * scale + 0.5F, face};
}

RASTRUM_INLINE TexturePoint onFace(const TexturePoint& point) {
  return {saturate(point.u), saturate(point.v), point.face};
}

// Coordinates on different faces cannot be subtracted, so a quad that crosses an edge is measured on the
// plane of its first pixel's face.
[[gnu::noinline]] Float stepsAcrossFaces(const Vec3& direction, const MipLevel& base) {
  const Vec3 first(quadLane<0>(direction.x), quadLane<0>(direction.y), quadLane<0>(direction.z));
  const TexturePoint point = project(direction, majorAxis(first));
  return squaredSteps(point.u, point.v, base);
}

RASTRUM_INLINE Float stepsOnCube(const Vec3& direction, const TexturePoint& point, const MipLevel& base) {
  if (all(point.face == quadLane<0>(point.face))) [[likely]]
    return squaredSteps(point.u, point.v, base);
  return stepsAcrossFaces(direction, base);
}

}  // namespace

bool detail::sampleBatch(const CubeSampler& sampler, const Column<Vec3>& direction, Texels* out) {
  if (!canFilterBatch(sampler)) return false;
  const MipLevel base = sampler.texture->chain().level(0);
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
  filterBatch<true>(sampler.texture->chain(), sampler.sampling, batch, out);
  return true;
}

Vec4 detail::samplePacket(const CubeSampler& sampler, const Vec3& direction) {
  const MipChain& chain = chainOf(sampler, "CubeSampler");
  const TexturePoint point = project(direction, majorAxis(direction));
  return filter<true>(chain, sampler.sampling, onFace(point),
                      longerStep(stepsOnCube(direction, point, chain.level(0))));
}

Vec4 textureLod(const CubeSampler& sampler, const Vec3& direction, const Float& level) {
  return filterAnyWay<true>(chainOf(sampler, "CubeSampler"), sampler.sampling,
                            onFace(project(direction, majorAxis(direction))), fixedLod(level));
}

RASTRUM_WIDE_END
}  // namespace rastrum
