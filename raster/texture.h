// Textures own their texels and never change. A shader holds a sampler: a texture and a way to read it.
// Like geometry, the texture must last until the frame has been rendered.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>

#include "raster/cube_face.h"
#include "raster/draw_state.h"
#include "raster/image.h"
#include "raster/mip_chain.h"
#include "raster/sampling.h"

namespace rastrum {

constexpr int kMaxCubeSide = 8192;

struct TextureOptions {
  bool mipmaps = true;
  // Red, green and blue are decoded to linear light before any filtering.
  bool srgb = false;
  // v = 0 is the image's top row, or with this its bottom row, as suits a rendered picture.
  bool flipY = false;
  // Halves the memory of three kinds of texture. A FloatImage, whose values must be from 0 to 1, keeps 15
  // bits of each. An opaque sRGB Texture2D moves by up to a fifth of an sRGB step. A plain image of up to
  // 512x512 is read a little more slowly.
  bool compact = false;
};

// Linear values of any size, for a texture that keeps them as floats.
using FloatImage = Grid<glm::vec4>;

class Texture2D {
 public:
  Texture2D() = default;
  explicit Texture2D(const Image& image, const TextureOptions& options = {});
  explicit Texture2D(const FloatImage& image, const TextureOptions& options = {});
  // Mip levels of the caller's own, each half the size of the one before, rounded down.
  explicit Texture2D(std::span<const Image> levels, const TextureOptions& options = {});

  const MipChain& chain() const { return chain_; }
  glm::ivec2 size() const { return chain_.size(); }

 private:
  MipChain chain_;
};

// Six equal squares in the order +X, -X, +Y, -Y, +Z, -Z. Filtering crosses their edges.
class CubeTexture {
 public:
  template <class Face>
  using Faces = std::array<Face, kCubeFaces>;

  CubeTexture() = default;
  explicit CubeTexture(const Faces<Image>& faces, const TextureOptions& options = {});
  // Takes the levels given, and with `mipmaps` makes the smaller ones.
  explicit CubeTexture(std::span<const Faces<FloatImage>> levels, const TextureOptions& options = {});

  const MipChain& chain() const { return chain_; }
  int side() const { return chain_.size().x; }

 private:
  MipChain chain_;
};

template <class Texture>
struct Sampler {
  const Texture* texture = nullptr;
  Sampling sampling;

  Sampler() = default;
  Sampler(const Texture& texture, const Sampling& sampling = {}) : texture(&texture), sampling(sampling) {}
  Sampler(Texture&&, const Sampling& = {}) = delete;

  explicit operator bool() const { return texture != nullptr; }
};

using Sampler2D = Sampler<Texture2D>;
using CubeSampler = Sampler<CubeTexture>;

// Compares against a rendered depth image (Framebuffer::depth), as GLSL's sampler2DShadow does.
// v = 0 is its bottom row, and coordinates are clamped to the edge.
struct ShadowSampler {
  const Grid<float>* depth = nullptr;
  Compare compare = Compare::LessEqual;
  Filter filter = Filter::Linear;
};

// The linear light, from 0 to 1, that an sRGB-encoded byte stands for.
float srgbToLinear(uint8_t encoded);

}  // namespace rastrum
