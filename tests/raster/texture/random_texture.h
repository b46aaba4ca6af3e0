#pragma once

#include <optional>

#include "raster/texture.h"
#include "tests/raster/format/format_oracle.h"
#include "tests/raster/support/random.h"
#include "tests/raster/texture/texture_oracle.h"

namespace rastrum::test {

// A texture of any size, and the same texels for the oracle. Without a `fill` they are noise: from 0 to 1, or
// integers. Only the oracle encodes and decodes them.
struct RandomTexture {
  RandomTexture(Random& random, TextureType type, const oracle::PixelFormat& format,
                std::optional<glm::dvec4> fill = {});

  // Any filters and wrap modes, and half the time a range of levels, a bias and limits.
  Sampling anySampling(Random& random) const;

  Texture texture;
  oracle::Texture expected;
};

// What a view holds, as the oracle decodes it.
oracle::Texels texelsOf(const ConstImageView& view);

}  // namespace rastrum::test
