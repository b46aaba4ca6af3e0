// One read of any texture, in any way. The functions that shaders call only fill this in.
#pragma once

#include "raster/simd/int_vectors.h"
#include "raster/simd/vectors.h"
#include "raster/texture.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct Footprints;

namespace detail {

RASTRUM_INLINE Vec3 inThree(const Vec2& v) { return {v, 0}; }
RASTRUM_INLINE Vec3 inThree(const Vec3& v) { return v; }
RASTRUM_INLINE Vec3 inThree(const Vec4& v) { return v.xyz(); }

// A sampler of any type. Integers are returned as the bits of a Vec4, and a comparison's result as its x.
class AnySampler {
 public:
  // Throws unless the sampler has a texture that suits it.
  template <TextureType kType, SamplerResult kResult>
  RASTRUM_INLINE explicit AnySampler(const Sampler<kType, kResult>& sampler)
      : AnySampler(sampler.texture, sampler.sampling, kType, kResult) {}

  // Zero outside the texture. For a multisample texture, z is the sample.
  Vec4 fetch(const IVec3& texel, const Int& level) const;

  // Width, height, and depth or layers. Zero for a level that it lacks.
  glm::ivec3 size(int level) const;

 protected:
  // `levels` has a bit for each of the texture's.
  void requireNotDrawn(uint32_t levels) const;

  const Texture& texture_;
  Sampling sampling_;
  SamplerResult result_;
  int levels_;  // From the base level on.

 private:
  AnySampler(const Texture* texture, const Sampling& sampling, TextureType type, SamplerResult result);
};

class Lookup : AnySampler {
 public:
  template <TextureType kType, SamplerResult kResult, class Coordinate>
  RASTRUM_INLINE Lookup(const Sampler<kType, kResult>& sampler, const Coordinate& at,
                        glm::ivec3 offset = {0, 0, 0})
      : AnySampler(sampler), at_(inThree(at)), offset_(offset), borderColor_(sampler.borderColor) {
    if constexpr (kResult == SamplerResult::Comparison) {
      compare_ = sampler.compare;
      reference_ = component<Coordinate::kComponents - 1>(at);
      if (sampler.clampsReference) reference_ = saturate(reference_);
    }
  }

  // The three ways to a level of detail: given, from given derivatives, and from those across each quad.
  Vec4 atLod(const Float& lod) const;
  Vec4 byGradients(const Vec3& across, const Vec3& up, const Float& bias = 0) const;
  Vec4 byQuads(const Float& bias) const;

  // With the sampler's bias, but before any limit.
  Float lodOfQuads() const;

 private:
  // Where along its longer step a pixel is sampled, and at which level of detail.
  struct Taps {
    Float count;
    Vec2 step;
    Int lod;
  };

  bool ignoresLod() const;
  bool isAnisotropic() const;
  Float squaredStep(const Vec3& gradient) const;
  Taps tapsFor(const Vec3& across, const Vec3& up) const;
  Vec4 sampleBaseLevel() const;
  Vec4 sampleLevels(const Vec3& at, const Int& unlimitedLod) const;
  Vec4 sampleLevel(const Vec3& at, const Int& level, const Mask* nearest) const;
  Vec4 sampleWithinEdges(const Vec3& at, const Int& level, const Mask* nearest) const;
  Vec4 withBorderColor(const Vec4& inside, const Vec3& at, const Int& level, const Mask* nearest) const;
  Vec4 sampleFootprints(const Footprints& at) const;

  Vec3 at_;
  Float reference_;
  glm::ivec3 offset_;
  glm::vec4 borderColor_;
  Compare compare_ = Compare::Always;
};

}  // namespace detail
RASTRUM_WIDE_END
}  // namespace rastrum
