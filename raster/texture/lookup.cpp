// Texture sampling as OpenGL 4.6 states it in section 8.14: from derivatives to a level of detail, from that to
// one or two levels, and in each from a coordinate to a few texels.
#include "raster/shader/lookup.h"

#include <algorithm>

#include "raster/error.h"
#include "raster/texture/any_format.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

const Texture& checkedTexture(const Texture* texture, TextureType type, SamplerResult result) {
  constexpr std::array kTypes{"2D", "cube", "array", "3D", "multisample"};
  if (texture == nullptr || texture->empty())
    throw Error("a shader read a {} sampler that has no texture{}", kTypes[size_t(type)],
                result == SamplerResult::Comparison ? "; a Framebuffer has depth only under keepDepth" : "");
  if (texture->type() != type)
    throw Error("a shader read a {} texture through a {} sampler", kTypes[size_t(texture->type())], kTypes[size_t(type)]);
  constexpr std::array kResults{"float", "integer", "shadow"};
  if (layoutOf(texture->format()).isInteger() != (result == SamplerResult::Integers) ||
      (result == SamplerResult::Comparison && texture->format() != Format::Depth))
    throw Error("a shader read a texture of {} through a sampler of {} type", name(texture->format()), kResults[size_t(result)]);
  return *texture;
}

RASTRUM_INLINE LevelSizes sizesOfLevels(const Texture& texture, const Int& level) {
  if (all(level == firstLane(level))) return sizesOf(texture.level(firstLane(level)));
  return sizesOf<Levels::OfEachLane>(texture, lanes(level << kLodFractionBits), 0);
}

RASTRUM_INLINE Float layersInLevels(const Texture& texture, const Int& level) {
  if (texture.type() != TextureType::ThreeD) return texture.layerCount();
  return max(floor(float(texture.layerCount()) / toFloat(powerOfTwo(level))), 1);
}

RASTRUM_INLINE Int toFixedLod(const Float& lod) { return truncateInRange(clamp(lod, -64, 64) * kLodOne); }

}  // namespace

detail::AnySampler::AnySampler(const Texture* texture, const Sampling& sampling, TextureType type, SamplerResult result)
    : texture_(checkedTexture(texture, type, result)), sampling_(sampling), result_(result),
      levels_(std::clamp(sampling.maxLevel, -1, texture_.levelCount() - 1) + 1 - sampling.baseLevel) {
  if (levels_ < 1)
    throw Error("a shader read levels {} to {} of a texture that has {}", sampling.baseLevel, sampling.maxLevel, texture_.levelCount());
  if (const uint32_t drawn = texture_.drawnLevels() & firstLanes(levels_) << sampling.baseLevel)
    throw Error("a shader can read level {} of a texture that its pass draws into", std::countr_zero(drawn));
  if (result != SamplerResult::Integers) return;
  sampling_.magnify = sampling_.minify = Filter::Nearest;
  sampling_.mip = std::min(sampling.mip, MipFilter::Nearest);
  sampling_.maxAnisotropy = 1;
}

glm::ivec3 detail::AnySampler::size(int level) const {
  if (level < 0 || level >= levels_) return glm::ivec3(0);
  return {texture_.size(sampling_.baseLevel + level), texture_.layerCount(sampling_.baseLevel + level)};
}

Vec4 detail::AnySampler::fetch(const IVec3& texel, const Int& level) const {
  const Int safeLevel = clamp(level, 0, levels_ - 1) + sampling_.baseLevel;
  const LevelSizes sizes = sizesOfLevels(texture_, safeLevel);
  const auto isBelow = [](const Int& value, const Float& limit) RASTRUM_INLINE_LAMBDA {
    return butNot(value < truncateInRange(limit), value < 0);
  };
  const Mask inside = isBelow(level, levels_) & isBelow(texel.x, sizes.width) & isBelow(texel.y, sizes.height) &
                      isBelow(texel.z, layersInLevels(texture_, safeLevel));
  Lanes<uint32_t> index;
  store(reinterpret_cast<int32_t*>(index.data()),
        zeroUnless(inside, sizes.start + (texel.z * sizes.layerRows + texel.y + 1) * sizes.pitch + texel.x + 1));
  return select(inside, fetchTexels(texture_, index), 0.0F);
}

// TextureType::Array stands for all but the cube.
template <TextureType kType>
Vec4 detail::Lookup::sampleLevel(const Vec3& at, const Int& level, const Mask* nearest) const {
  const LevelSizes sizes = sizesOfLevels(texture_, level);
  const auto filterAt = [&](const TexturePoint& point) {
    Footprints footprints;
    locate<kType>(sampling_, point, nearest, sizes, footprints);
    if (result_ == SamplerResult::Comparison) return Vec4(filterComparisons(texture_, footprints, compare_, reference_));
    return nearest != nullptr && all(*nearest) ? fetchTexels(texture_, footprints.texel) : filterTexels(texture_, footprints);
  };
  if constexpr (kType == TextureType::Cube) return filterAt(onFace(project(at, majorAxis(at))));

  Vec2 uv = at.xy();
  if (offset_ != glm::ivec3(0)) uv += glm::vec2(offset_) / Vec2(sizes.width, sizes.height);
  TexturePoint point = wrap(uv, sampling_);
  if (texture_.type() == TextureType::TwoD) return filterAt(point);

  const Float layers = layersInLevels(texture_, level);
  const auto inLayer = [&](const Float& layer) RASTRUM_INLINE_LAMBDA {
    point.layer = truncateInRange(clamp(layer, 0, layers - 1));
    return filterAt(point);
  };
  if (texture_.type() == TextureType::Array) return inLayer(floor(at.z + 0.5F));

  Float slice = saturate(wrap(at.z + float(offset_.z) / layers, sampling_.wrapW)) * layers - 0.5F;
  if (nearest != nullptr) slice = select(*nearest, min(floor(slice + 0.5F), layers - 1), slice);
  Float front = floor(slice), back = front + 1;
  const Float share = slice - front;
  if (sampling_.wrapW == Wrap::Repeat) {
    front = select(front < 0, layers - 1, front);
    back = select(back < layers, back, 0.0F);
  }
  const Vec4 inFront = inLayer(front);
  return all(share == 0) ? inFront : weigh(inFront, inLayer(back), share);
}

Vec4 detail::Lookup::sampleLevels(const Vec3& at, const Int& unlimitedLod) const {
  const Int lod = clamp(unlimitedLod + toFixedLod(sampling_.lodBias), toFixedLod(sampling_.minLod), toFixedLod(sampling_.maxLod));
  const bool isCube = texture_.type() == TextureType::Cube;
  if (isCube && hasFastPath<TextureType::Cube>(&texture_, sampling_))
    return filterAtLod<TextureType::Cube>(texture_, sampling_, onFace(project(at, majorAxis(at))), lod);
  if (offset_ == glm::ivec3(0) && hasFastPath<TextureType::TwoD>(&texture_, sampling_))
    return filterAtLod<TextureType::TwoD>(texture_, sampling_, wrap(at.xy(), sampling_), lod);

  const Int used = usedLod(levels_, sampling_.mip, lod) + sampling_.baseLevel * kLodOne;
  Mask room;
  const Mask* nearest = nearestLanes(sampling_, lod, room);
  if (ShaderWatch::current != nullptr && result_ == SamplerResult::Floats) {
    if (isCube) tellWatch<TextureType::Cube>(texture_, sampling_, onFace(project(at, majorAxis(at))), nearest, lod, used);
    if (texture_.type() == TextureType::TwoD) tellWatch<TextureType::TwoD>(texture_, sampling_, wrap(at.xy(), sampling_), nearest, lod, used);
  }

  const auto inLevel = [&](const Int& level) RASTRUM_INLINE_LAMBDA {
    return isCube ? sampleLevel<TextureType::Cube>(at, level, nearest) : sampleLevel<TextureType::Array>(at, level, nearest);
  };
  const Int finer = used >> kLodFractionBits, share = used & (kLodOne - 1);
  if (all(share == 0)) return inLevel(finer);
  return weigh(inLevel(finer), inLevel(finer + min(share, 1)), toFloat(share) / kLodOne);
}

// How far a gradient moves the point in the base level, in texels, squared.
Float detail::Lookup::squaredStep(const Vec3& gradient) const {
  const glm::vec3 texels = size(0);
  if (texture_.type() == TextureType::ThreeD) return dot(gradient * texels, gradient * texels);
  Vec2 step = gradient.xy();
  if (texture_.type() == TextureType::Cube) {
    // The derivative of the projection, by the quotient rule.
    const MajorAxis axis = majorAxis(at_);
    const Float major = along(at_, axis);
    step = acrossFace(gradient - at_ * (along(gradient, axis) / major), axis, major) * (0.5F / major);
  }
  step *= glm::vec2(texels);
  return dot(step, step);
}

bool detail::Lookup::ignoresLod() const {
  return (levels_ == 1 || sampling_.mip == MipFilter::None) && sampling_.magnify == sampling_.minify &&
         sampling_.maxAnisotropy <= 1 && ShaderWatch::current == nullptr;
}

Vec4 detail::Lookup::atLod(const Float& lod) const { return sampleLevels(at_, toFixedLod(lod)); }

Vec4 detail::Lookup::byQuads(const Float& bias) const {
  return ignoresLod() ? sampleLevels(at_, 0) : byGradients(dFdx(at_), dFdy(at_), bias);
}

Vec4 detail::Lookup::byGradients(const Vec3& across, const Vec3& up, const Float& bias) const {
  const Float stepAcross = squaredStep(across), stepUp = squaredStep(up), longer = max(stepAcross, stepUp);
  if (sampling_.maxAnisotropy <= 1 || (texture_.type() != TextureType::TwoD && texture_.type() != TextureType::Array))
    return sampleLevels(at_, lodOfSquaredLength(longer) + toFixedLod(bias));

  // Several samples along the pixel's longer step, from the level that suits their spacing (section 8.14.1).
  const Float count = clamp(ceil(sqrt(longer / max(min(stepAcross, stepUp), 1)) - 0.01F), 1, sampling_.maxAnisotropy);
  const Vec2 step = select(stepAcross > stepUp, across.xy(), up.xy()) / count;
  const Int lod = lodOfSquaredLength(longer / (count * count)) + toFixedLod(bias);
  Vec4 sum(0);
  for (int tap = 0; any(tap < count); ++tap)
    sum += select(tap < count, sampleLevels({at_.xy() + step * (float(tap) - (count - 1) * 0.5F), at_.z}, lod), 0.0F);
  return sum / count;
}

Float detail::Lookup::lodOfQuads() const {
  return toFloat(lodOfSquaredLength(max(squaredStep(dFdx(at_)), squaredStep(dFdy(at_))))) / kLodOne;
}

RASTRUM_WIDE_END
}  // namespace rastrum
