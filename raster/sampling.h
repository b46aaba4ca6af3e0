// How a texture is read: OpenGL's sampler state.
#pragma once

#include <cstdint>

namespace rastrum {

enum class Filter : uint8_t { Nearest, Linear };

// With Filter, this spells OpenGL's six minifying filters.
enum class MipFilter : uint8_t { None, Nearest, Linear };

enum class Wrap : uint8_t { Repeat, ClampToEdge, MirroredRepeat };

// The defaults are trilinear and repeating.
struct Sampling {
  Filter magnify = Filter::Linear;
  Filter minify = Filter::Linear;
  MipFilter mip = MipFilter::Linear;
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  uint8_t maxAnisotropy = 1;  // The most samples that a slanted 2D texture may take.

  bool operator==(const Sampling&) const = default;
};

}  // namespace rastrum
