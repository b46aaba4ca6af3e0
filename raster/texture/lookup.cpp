// Texture sampling as OpenGL 4.6 states it in section 8.14: from derivatives to a level of detail, from that
// to one or two levels, and in each from a coordinate to a few texels.
#include "raster/shader/lookup.h"

#include <algorithm>

#include "raster/error.h"
#include "raster/texture/anisotropy.h"
#include "raster/texture/any_format.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

RASTRUM_INLINE const Texture& checkedTexture(const Texture* texture, TextureType type, SamplerResult result) {
  static constexpr std::array kTypes{"2D", "cube", "array", "3D", "multisample"};
  if (texture == nullptr || texture->empty())
    throw Error("a shader read a {} sampler that has no texture{}", kTypes[size_t(type)],
                result == SamplerResult::Comparison ? "; a Framebuffer has depth only under keepDepth" : "");
  if (texture->type() != type)
    throw Error("a shader read a {} texture through a {} sampler", kTypes[size_t(texture->type())],
                kTypes[size_t(type)]);
  static constexpr std::array kResults{"float", "integer", "shadow"};
  if (layoutOf(texture->format()).isInteger() != (result == SamplerResult::Integers) ||
      (result == SamplerResult::Comparison && texture->format() != Format::Depth))
    throw Error("a shader read a texture of {} through a sampler of {} type", name(texture->format()),
                kResults[size_t(result)]);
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

detail::AnySampler::AnySampler(const Texture* texture, const Sampling& sampling, TextureType type,
                               SamplerResult result)
    : texture_(checkedTexture(texture, type, result)),
      sampling_(sampling),
      result_(result),
      levels_(std::clamp<int>(sampling.maxLevel, -1, texture_.levelCount() - 1) + 1 - sampling.baseLevel) {
  if (levels_ < 1)
    throw Error("a shader read levels {} to {} of a texture that has {}", sampling.baseLevel,
                sampling.maxLevel, texture_.levelCount());
  if (result != SamplerResult::Integers) return;
  sampling_.magnify = sampling_.minify = Filter::Nearest;
  sampling_.mip = std::min(sampling.mip, MipFilter::Nearest);
  sampling_.maxAnisotropy = 1;
}

RASTRUM_INLINE void detail::AnySampler::requireNotDrawn(uint32_t levels) const {
  if (const uint32_t drawn = texture_.drawnLevels() & levels)
    throw Error("a shader read level {} of a texture while its pass draws into that level",
                std::countr_zero(drawn));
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
  const Mask inside = isBelow(level, levels_) & isBelow(texel.x, sizes.width) &
                      isBelow(texel.y, sizes.height) & isBelow(texel.z, layersInLevels(texture_, safeLevel));
  if (texture_.drawnLevels() != 0) requireNotDrawn(orOfLanes(zeroUnless(inside, powerOfTwo(safeLevel))));
  Lanes<uint32_t> index;
  store(reinterpret_cast<int32_t*>(index.data()),
        zeroUnless(inside,
                   sizes.start + (texel.z * sizes.layerRows + texel.y + 1) * sizes.pitch + texel.x + 1));
  if (all(inside)) return fetchTexels(texture_, index);
  return select(inside, fetchTexels(texture_, index), 0.0F);
}

RASTRUM_INLINE Vec4 detail::Lookup::sampleFootprints(const Footprints& at) const {
  return result_ == SamplerResult::Comparison ? filterComparisons(texture_, at, compare_, reference_)
                                              : filterTexels(texture_, at);
}

// A sample that was clamped to the edge gives way to the border's colour over the width of one texel.
Vec4 detail::Lookup::withBorderColor(const Vec4& inside, const Vec3& at, const Int& level,
                                     const Mask* nearest) const {
  const LevelSizes sizes = sizesOfLevels(texture_, level);
  Float share = 1;
  const auto narrow = [&](Wrap mode, const Float& coordinate, int offset, const Float& size)
                          RASTRUM_INLINE_LAMBDA {
                            if (mode != Wrap::ClampToBorder) return;
                            Float texels = coordinate * size;
                            if (nearest != nullptr) texels = select(*nearest, floor(texels) + 0.5F, texels);
                            share *= saturate(min(texels + offset, size - texels - offset) + 0.5F);
                          };
  narrow(sampling_.wrapU, at.x, offset_.x, sizes.width);
  narrow(sampling_.wrapV, at.y, offset_.y, sizes.height);
  if (texture_.type() == TextureType::ThreeD)
    narrow(sampling_.wrapW, at.z, offset_.z, layersInLevels(texture_, level));
  if (all(share == 1)) return inside;
  const Vec4 border = result_ == SamplerResult::Comparison
                          ? Vec4(compareDepths(compare_, reference_, borderColor_.r))
                          : Vec4(borderColor_);
  return select(share == 1, inside, weigh(border, inside, share));
}

Vec4 detail::Lookup::sampleLevel(const Vec3& at, const Int& level, const Mask* nearest) const {
  if (texture_.type() == TextureType::Cube ||
      (!sampling_.usesBorderColor() && sampling_.wrapW != Wrap::ClampToBorder))
    return sampleWithinEdges(at, level, nearest);
  return withBorderColor(sampleWithinEdges(at, level, nearest), at, level, nearest);
}

Vec4 detail::Lookup::sampleWithinEdges(const Vec3& at, const Int& level, const Mask* nearest) const {
  const LevelSizes sizes = sizesOfLevels(texture_, level);
  Footprints footprints;
  if (texture_.type() == TextureType::Cube) {
    locate<TextureType::Cube>(sampling_, pointOnCube(at), nearest, sizes, footprints);
    return sampleFootprints(footprints);
  }

  const auto filterAt = [&](const TexturePoint& point) {
    locate<TextureType::Array>(sampling_, point, nearest, sizes, footprints);
    return sampleFootprints(footprints);
  };
  TexturePoint point =
      wrap({moved(at.x, offset_.x, sizes.width, nearest), moved(at.y, offset_.y, sizes.height, nearest)},
           sampling_);
  if (texture_.type() == TextureType::TwoD) return filterAt(point);

  const Float layers = layersInLevels(texture_, level);
  const auto inLayer = [&](const Float& layer) RASTRUM_INLINE_LAMBDA {
    point.layer = truncateInRange(clamp(layer, 0, layers - 1));
    return filterAt(point);
  };
  if (texture_.type() == TextureType::Array) return inLayer(floor(at.z + 0.5F));

  // A 3D texture has no border in depth.
  Float slice = saturate(wrap(moved(at.z, offset_.z, layers, nearest), sampling_.wrapW)) * layers - 0.5F;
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
  const Int lod = clamp(unlimitedLod + toFixedLod(sampling_.lodBias), toFixedLod(sampling_.minLod),
                        toFixedLod(sampling_.maxLod));
  const bool isCube = texture_.type() == TextureType::Cube;
  if (isCube && hasFastPath<TextureType::Cube>(&texture_, sampling_))
    return filterAtLod<TextureType::Cube>(texture_, sampling_, pointOnCube(at), lod);
  if (offset_ == glm::ivec3(0) && hasFastPath<TextureType::TwoD>(&texture_, sampling_))
    return filterAtLod<TextureType::TwoD>(texture_, sampling_, wrap(at.xy(), sampling_), lod);

  requireNotDrawn(firstLanes(sampling_.mip == MipFilter::None ? 1 : levels_) << sampling_.baseLevel);
  const Int used = usedLod(levels_, sampling_.mip, lod) + sampling_.baseLevel * kLodOne;
  Mask room;
  const Mask* nearest = nearestLanes(sampling_, lod, room);
  if (ShaderWatch::current != nullptr && result_ == SamplerResult::Floats) {
    if (isCube) tellWatch<TextureType::Cube>(texture_, sampling_, pointOnCube(at), nearest, lod, used);
    if (texture_.type() == TextureType::TwoD)
      tellWatch<TextureType::TwoD>(texture_, sampling_, wrap(at.xy(), sampling_), nearest, lod, used);
  }

  const Int finer = used >> kLodFractionBits, share = used & (kLodOne - 1);
  if (all(share == 0)) return sampleLevel(at, finer, nearest);
  return weigh(sampleLevel(at, finer, nearest), sampleLevel(at, finer + min(share, 1), nearest),
               toFloat(share) / kLodOne);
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

RASTRUM_INLINE bool detail::Lookup::isAnisotropic() const {
  return sampling_.maxAnisotropy > 1 &&
         (texture_.type() == TextureType::TwoD || texture_.type() == TextureType::Array);
}

detail::Lookup::Taps detail::Lookup::tapsFor(const Vec3& across, const Vec3& up) const {
  const Float stepAcross = squaredStep(across), stepUp = squaredStep(up);
  if (!isAnisotropic()) return {1, Vec2(0), lodOfSquaredLength(max(stepAcross, stepUp))};
  const AnisotropicTaps taps(across.xy(), up.xy(), stepAcross, stepUp, sampling_.maxAnisotropy);
  return {taps.count, taps.step, taps.lod};
}

RASTRUM_INLINE bool detail::Lookup::ignoresLod() const {
  return (levels_ == 1 || sampling_.mip == MipFilter::None) && sampling_.magnify == sampling_.minify &&
         !isAnisotropic() && ShaderWatch::current == nullptr;
}

// The short way, where the level of detail has no say. Most reads of a rendered picture or a shadow map take
// it.
Vec4 detail::Lookup::sampleBaseLevel() const {
  if (texture_.type() != TextureType::TwoD || offset_ != glm::ivec3(0)) return sampleLevels(at_, 0);
  requireNotDrawn(1U << sampling_.baseLevel);
  const TexturePoint point = wrap(at_.xy(), sampling_);
  const LevelSizes sizes = sizesOf(texture_.level(sampling_.baseLevel));
  Footprints footprints;
  if (sampling_.magnify == Filter::Nearest) {
    locateNearest<TextureType::TwoD>(point, sizes, footprints);
  } else {
    locate<TextureType::TwoD>(sampling_, point, nullptr, sizes, footprints);
  }
  if (!sampling_.usesBorderColor()) return sampleFootprints(footprints);
  const Mask nearest = Int(int(sampling_.magnify)) == int(Filter::Nearest);
  return withBorderColor(sampleFootprints(footprints), at_, sampling_.baseLevel, &nearest);
}

Vec4 detail::Lookup::atLod(const Float& lod) const {
  return ignoresLod() ? sampleBaseLevel() : sampleLevels(at_, toFixedLod(lod));
}

Vec4 detail::Lookup::byQuads(const Float& bias) const {
  return ignoresLod() ? sampleBaseLevel() : byGradients(dFdx(at_), dFdy(at_), bias);
}

Vec4 detail::Lookup::byGradients(const Vec3& across, const Vec3& up, const Float& bias) const {
  const Taps taps = tapsFor(across, up);
  const Int lod = taps.lod + toFixedLod(bias);
  if (all(taps.count == 1)) return sampleLevels(at_, lod);
  Vec4 sum(-0.0F);  // Adding to this changes no bit of a lone sample.
  for (int tap = 0; any(tap < taps.count); ++tap) {
    const Vec2 shift = shiftOfTap(tap, taps.count, taps.step);
    sum = select(tap < taps.count, sum + sampleLevels({at_.xy() + shift, at_.z}, lod), sum);
  }
  return sum / taps.count;
}

Float detail::Lookup::lodOfQuads() const {
  return toFloat(tapsFor(dFdx(at_), dFdy(at_)).lod + toFixedLod(sampling_.lodBias)) / kLodOne;
}

RASTRUM_WIDE_END
}  // namespace rastrum
