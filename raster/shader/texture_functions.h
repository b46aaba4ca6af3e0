// GLSL's texture functions (GLSL ES 3.00, section 8.8), for the samplers of raster/sampler.h.
//
// texture() picks the mip level from how fast its coordinate changes across each quad, so it belongs in a
// fragment shader. Those with Lod or Grad in their names, and texelFetch(), work in a vertex shader too.
// A read throws if its sampler has no texture, or one of another type.
#pragma once

#include <type_traits>

#include "raster/shader/lookup.h"
#include "raster/shader/read_ahead.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// The commonest reads. texture() is fastest where the coordinate is a member of the shader's Varyings itself,
// and not a copy. A cube's direction need not be normalized.
RASTRUM_INLINE Vec4 texture(const Sampler2D& sampler, const Vec2& uv) { return detail::sample(sampler, uv); }
RASTRUM_INLINE Vec4 texture(const CubeSampler& sampler, const Vec3& direction) {
  return detail::sample(sampler, direction);
}
Vec4 textureLod(const Sampler2D& sampler, const Vec2& uv, const Float& level);
Vec4 textureLod(const CubeSampler& sampler, const Vec3& direction, const Float& level);

namespace detail {

// What the functions take and return for one type of sampler.
template <class S>
  requires requires { S::kType; }
struct Signature {
  static constexpr bool kIsFlat = S::kType == TextureType::TwoD || S::kType == TextureType::Multisample;
  static constexpr bool kMovesInDepth = S::kType == TextureType::Cube || S::kType == TextureType::ThreeD;
  static constexpr bool kCompares = S::kResult == SamplerResult::Comparison;

  // After those of the point come an array's layer and the depth to compare with.
  using Coordinate = VectorOf<glm::vec<(kIsFlat ? 2 : 3) + (kCompares ? 1 : 0), float>>;
  using Gradient = std::conditional_t<kMovesInDepth, Vec3, Vec2>;
  using Offset = std::conditional_t<kMovesInDepth, glm::ivec3, glm::ivec2>;
  using Texel = std::conditional_t<kIsFlat, IVec2, IVec3>;

  static RASTRUM_INLINE auto result(const Vec4& read) {
    if constexpr (kCompares) {
      return read.x;
    } else if constexpr (S::kResult == SamplerResult::Integers) {
      return IVec4{floatBitsToInt(read.x), floatBitsToInt(read.y), floatBitsToInt(read.z),
                   floatBitsToInt(read.w)};
    } else {
      return read;
    }
  }
};

template <class S>
using Coordinate = typename Signature<S>::Coordinate;
template <class S>
using Gradient = typename Signature<S>::Gradient;
template <class S>
using Offset = typename Signature<S>::Offset;
template <class S>
using Texel = typename Signature<S>::Texel;

inline glm::ivec3 offsetInThree(glm::ivec2 offset) { return {offset, 0}; }
inline glm::ivec3 offsetInThree(glm::ivec3 offset) { return offset; }

// The coordinate over its last component.
template <class S, class Projective>
RASTRUM_INLINE Coordinate<S> divided(const Projective& at) {
  RASTRUM_COMPONENTWISE(Coordinate<S>, i, component<i>(at) / component<Projective::kComponents - 1>(at));
}

}  // namespace detail

template <class S>
concept FilteringSampler = S::kType != TextureType::Multisample;

// An offset counts texels of each level that is read. A cube map ignores it.
template <FilteringSampler S>
auto textureOffset(const S& sampler, const detail::Coordinate<S>& at, detail::Offset<S> offset,
                   const Float& bias = 0) {
  return detail::Signature<S>::result(
      detail::Lookup(sampler, at, detail::offsetInThree(offset)).byQuads(bias));
}

template <FilteringSampler S>
auto textureLodOffset(const S& sampler, const detail::Coordinate<S>& at, const Float& level,
                      detail::Offset<S> offset) {
  return detail::Signature<S>::result(
      detail::Lookup(sampler, at, detail::offsetInThree(offset)).atLod(level));
}

template <FilteringSampler S>
auto textureGradOffset(const S& sampler, const detail::Coordinate<S>& at, const detail::Gradient<S>& across,
                       const detail::Gradient<S>& up, detail::Offset<S> offset) {
  return detail::Signature<S>::result(detail::Lookup(sampler, at, detail::offsetInThree(offset))
                                          .byGradients(detail::inThree(across), detail::inThree(up)));
}

template <FilteringSampler S>
RASTRUM_INLINE auto texture(const S& sampler, const detail::Coordinate<S>& at, const Float& bias = 0) {
  return textureOffset(sampler, at, detail::Offset<S>(0), bias);
}

template <FilteringSampler S>
RASTRUM_INLINE auto textureLod(const S& sampler, const detail::Coordinate<S>& at, const Float& level) {
  return textureLodOffset(sampler, at, level, detail::Offset<S>(0));
}

template <FilteringSampler S>
RASTRUM_INLINE auto textureGrad(const S& sampler, const detail::Coordinate<S>& at,
                                const detail::Gradient<S>& across, const detail::Gradient<S>& up) {
  return textureGradOffset(sampler, at, across, up, detail::Offset<S>(0));
}

// textureProj(), textureProjLod() and so on: the same, after the coordinate is divided by its last component.
#define RASTRUM_PROJECTIVE(Suffix)                                                                       \
  template <FilteringSampler S, Wide Projective, class... Rest>                                          \
  RASTRUM_INLINE auto textureProj##Suffix(const S& sampler, const Projective& at, const Rest&... rest) { \
    return texture##Suffix(sampler, detail::divided<S>(at), rest...);                                    \
  }

RASTRUM_PROJECTIVE()
RASTRUM_PROJECTIVE(Offset)
RASTRUM_PROJECTIVE(Lod)
RASTRUM_PROJECTIVE(LodOffset)
RASTRUM_PROJECTIVE(Grad)
RASTRUM_PROJECTIVE(GradOffset)

#undef RASTRUM_PROJECTIVE

// One texel, unfiltered, or zero if there is no such texel. A multisample texture takes a sample for the
// level.
template <class S>
  requires(S::kResult != SamplerResult::Comparison)
auto texelFetchOffset(const S& sampler, const detail::Texel<S>& texel, const Int& level,
                      detail::Offset<S> offset) {
  constexpr bool kHasSamples = S::kType == TextureType::Multisample;
  IVec3 at{texel.x + offset.x, texel.y + offset.y, kHasSamples ? level : Int(0)};
  if constexpr (!detail::Signature<S>::kIsFlat) at.z = texel.z + detail::offsetInThree(offset).z;
  return detail::Signature<S>::result(detail::AnySampler(sampler).fetch(at, kHasSamples ? Int(0) : level));
}

template <class S>
RASTRUM_INLINE auto texelFetch(const S& sampler, const detail::Texel<S>& texel, const Int& level = 0) {
  return texelFetchOffset(sampler, texel, level, detail::Offset<S>(0));
}

// A glm::ivec2, or with layers or depth a glm::ivec3.
template <TextureType kType, SamplerResult kResult>
auto textureSize(const Sampler<kType, kResult>& sampler, int level = 0) {
  return glm::vec<(kType == TextureType::Array || kType == TextureType::ThreeD ? 3 : 2), int>(
      detail::AnySampler(sampler).size(level));
}

// The level of detail that texture() works out, before it is held to the sampler's limits and to the levels
// that exist. It is the second component of GLSL's.
template <FilteringSampler S>
Float textureQueryLod(const S& sampler, const detail::Coordinate<S>& at) {
  return detail::Lookup(sampler, at).lodOfQuads();
}

RASTRUM_WIDE_END
}  // namespace rastrum
