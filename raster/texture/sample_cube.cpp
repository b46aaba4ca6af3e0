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

// Fills in the batch's points and steps, and returns the longest of those.
RASTRUM_INLINE Float projectBatch(const detail::StridedArray<Vec3>& direction, const MipLevel& base,
                                  PointBatch& batch) {
  for (int packet = 0; packet < batch.count; ++packet)
    batch.points[packet] = project(direction[packet], majorAxis(direction[packet]));
  Float longest = 0;
  for (int packet = 0; packet < batch.count; ++packet) {
    TexturePoint& point = batch.points[packet];
    longest = max(batch.steps[packet] = stepsOnCube(direction[packet], point, base), longest);
    point = onFace(point);
  }
  return longest;
}

// The fast form, which has nothing to select: nearly every batch lies well inside the face of its first
// pixel. Returns false if this one does not.
RASTRUM_INLINE bool projectOnOneFace(const detail::StridedArray<Vec3>& direction, const MipLevel& base,
                                     PointBatch& batch, Float& longest) {
  // Projecting the components' own numbers tells which goes where, and with what sign.
  const MajorAxis axis = majorAxis(direction[0]);
  const Float major = along(direction[0], axis);
  const Vec3 numbers(1, 2, 3);
  const Vec2 across = acrossFace(numbers, axis, major);
  const int face = firstLane(faceOf(axis, major)), right = firstLane(truncateInRange(across.x)),
            down = firstLane(truncateInRange(across.y));
  const Float half = face % 2 == 0 ? 0.5F : -0.5F;

  Int farthest = 0, scaleSigns = 0;  // As bits, among which NaN is the largest.
  for (int packet = 0; packet < batch.count; ++packet) {
    const auto* const components = reinterpret_cast<const Float*>(&direction[packet]);
    const Float scale = half / components[face / 2];
    const auto project = [&](int number) RASTRUM_INLINE_LAMBDA {
      const Int offCentre = floatBitsToInt(components[std::abs(number) - 1] * scale);
      farthest = max(farthest, offCentre & INT32_MAX);
      return intBitsToFloat(offCentre ^ (number & INT32_MIN)) + 0.5F;
    };
    scaleSigns = scaleSigns | floatBitsToInt(scale);
    batch.points[packet] = {project(right), project(down), face};
  }
  if (any((farthest > std::bit_cast<int32_t>(0.4999F)) | (scaleSigns < 0))) return false;
  longest = 0;
  for (int packet = 0; packet < batch.count; ++packet)
    longest = max(batch.steps[packet] = squaredSteps(batch.points[packet].u, batch.points[packet].v, base),
                  longest);
  return true;
}

}  // namespace

bool detail::sampleBatch(const CubeSampler& sampler, const StridedArray<Vec3>& direction, Texels* out) {
  if (!canFilterBatch(sampler)) return false;
  const MipLevel base = sampler.texture->level(0);
  PointBatch batch;
  batch.count = direction.count;
  Float longest;
  if (!projectOnOneFace(direction, base, batch, longest)) longest = projectBatch(direction, base, batch);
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
