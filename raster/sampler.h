// A sampler is a texture and a way to read it. A shader holds it by value, and the texture must last until
// the frame has been rendered. shader/texture_functions.h has the functions that take one.
#pragma once

#include <cstdint>
#include <glm/vec4.hpp>

#include "raster/draw_state.h"

namespace rastrum {

class Texture;

enum class TextureType : uint8_t { TwoD, Cube, Array, ThreeD, Multisample };

enum class Filter : uint8_t { Nearest, Linear };

// With Filter, this spells OpenGL's six minifying filters.
enum class MipFilter : uint8_t { None, Nearest, Linear };

enum class Wrap : uint8_t {
  Repeat,
  ClampToEdge,
  MirroredRepeat,
  MirrorClampToEdge,  // Mirrored once, about 0.
  ClampToBorder,      // Beyond the edge lies the sampler's borderColor.
};

// OpenGL's sampler state. The defaults are trilinear and repeating. Integers are always read by Nearest.
struct Sampling {
  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  MipFilter mip = MipFilter::Linear;
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  uint8_t maxAnisotropy = 1;  // The most samples that a slanted 2D texture may take.
  Wrap wrapW = Wrap::Repeat;

  // The texture is read as if it had only these levels.
  uint8_t baseLevel = 0;
  int16_t maxLevel = 1000;
  bool isSeamless = true;  // Otherwise each face of a cube is filtered alone, and clamped to its edges.
  uint8_t unused = 0;      // It is compared as bytes, so it has no padding.
  // The level of detail is moved by the first, and then held between the others.
  float lodBias = 0, minLod = -1000, maxLod = 1000;

  bool operator==(const Sampling&) const = default;
  bool usesBorderColor() const { return wrapU == Wrap::ClampToBorder || wrapV == Wrap::ClampToBorder; }
};

constexpr Sampling kClampToEdge{
    .wrapU = Wrap::ClampToEdge, .wrapV = Wrap::ClampToEdge, .wrapW = Wrap::ClampToEdge};

// What a read gives: a Vec4, an IVec4, or the share of depths that pass a comparison.
enum class SamplerResult : uint8_t { Floats, Integers, Comparison };

template <TextureType kTextureType, SamplerResult kSamplerResult = SamplerResult::Floats>
struct Sampler {
  static constexpr TextureType kType = kTextureType;
  static constexpr SamplerResult kResult = kSamplerResult;

  const Texture* texture = nullptr;
  Sampling sampling;
  glm::vec4 borderColor{0};  // For integers, their bits.

  Sampler() = default;
  Sampler(const Texture& texture, const Sampling& sampling = {}) : texture(&texture), sampling(sampling) {}
  Sampler(Texture&&, const Sampling& = {}) = delete;

  explicit operator bool() const { return texture != nullptr; }
};

// For a texture of Format::Depth. A depth passes where `the coordinate's last component COMPARE depth`.
template <TextureType kTextureType>
struct Sampler<kTextureType, SamplerResult::Comparison> {
  static constexpr TextureType kType = kTextureType;
  static constexpr SamplerResult kResult = SamplerResult::Comparison;

  const Texture* texture = nullptr;
  Compare compare = Compare::LessEqual;
  Sampling sampling = kClampToEdge;
  bool clampsReference = true;  // To 0..1, as OpenGL does for depths in fixed point.
  glm::vec4 borderColor{0};     // Red is the depth.
};

using Sampler2D = Sampler<TextureType::TwoD>;
using CubeSampler = Sampler<TextureType::Cube>;
using ArraySampler = Sampler<TextureType::Array>;
using Sampler3D = Sampler<TextureType::ThreeD>;
using MultisampleSampler = Sampler<TextureType::Multisample>;

// These serve signed and unsigned formats alike.
using IntSampler2D = Sampler<TextureType::TwoD, SamplerResult::Integers>;
using IntCubeSampler = Sampler<TextureType::Cube, SamplerResult::Integers>;
using IntArraySampler = Sampler<TextureType::Array, SamplerResult::Integers>;
using IntSampler3D = Sampler<TextureType::ThreeD, SamplerResult::Integers>;
using IntMultisampleSampler = Sampler<TextureType::Multisample, SamplerResult::Integers>;

using ShadowSampler = Sampler<TextureType::TwoD, SamplerResult::Comparison>;
using CubeShadowSampler = Sampler<TextureType::Cube, SamplerResult::Comparison>;
using ArrayShadowSampler = Sampler<TextureType::Array, SamplerResult::Comparison>;

}  // namespace rastrum
