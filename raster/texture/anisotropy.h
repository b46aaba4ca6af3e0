// Anisotropic filtering: several samples along a pixel's longer step, from the level that suits their spacing
// (OpenGL 4.6, section 8.14.1).
#pragma once

#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct AnisotropicTaps {
  // From a pixel's two steps, and their squared lengths in texels.
  RASTRUM_INLINE AnisotropicTaps(const Vec2& across, const Vec2& up, const Float& squaredAcross,
                                 const Float& squaredUp, int most) {
    const Float longer = max(squaredAcross, squaredUp);
    // The level follows the ratio itself. By the count, a slight slant would make it a whole level too sharp.
    const Float ratio = clamp(sqrt(longer / max(min(squaredAcross, squaredUp), 1)), 1, most);
    count = ceil(ratio - 0.01F);
    step = select(squaredAcross > squaredUp, across, up) / count;
    lod = lodOfSquaredLength(longer / (ratio * ratio));
  }

  Float count;
  Vec2 step;
  Int lod;
};

// From the pixel's centre. A lone sample stays in place even if its step is not finite.
RASTRUM_INLINE Vec2 shiftOfTap(int tap, const Float& count, const Vec2& step) {
  return select(count > 1, step * (float(tap) - (count - 1) * 0.5F), 0.0F);
}

constexpr int kMostFastTaps = 16;

// The fast form of Lookup::byQuads(), for a linear filter. Such taps read levels too fine to be in the cache,
// so all are located and prefetched before the first is filtered.
template <class Texel>
[[gnu::noinline]] Vec4 filterAnisotropic(const Texture& texture, const Texel* texels,
                                         const Sampling& sampling, const Vec2& uv) {
  const glm::vec2 size(texture.level(0).width, texture.level(0).height);
  const Vec2 across = dFdx(uv), up = dFdy(uv);
  const AnisotropicTaps taps(across, up, dot(across * size, across * size), dot(up * size, up * size),
                             sampling.maxAnisotropy);
  const Int lod = usedLod(texture.levelCount(), sampling.mip, taps.lod), share = shareOfCoarser(lod);
  const int levels = all(share == 0) ? 1 : 2;
  const IntLanes lods = lanes(lod);
  int count = 1;
  while (any(count < taps.count)) ++count;

  Footprints footprints[kMostFastTaps][2];
  for (int level = 0; level < levels; ++level) {
    const LevelSizes sizes = sizesOf<Levels::OfEachQuad>(texture, lods, level);
    for (int tap = 0; tap < count; ++tap) {
      // A quad that has no more taps repeats its first, and so fetches nothing new.
      const Vec2 shift = select(tap < taps.count, shiftOfTap(tap, taps.count, taps.step),
                                shiftOfTap(0, taps.count, taps.step));
      locate<TextureType::TwoD>(sampling, wrap(uv + shift, sampling), nullptr, sizes, footprints[tap][level]);
      prefetchTexels(texels, footprints[tap][level]);
    }
  }
  Vec4 sum(0);
  for (int tap = 0; tap < count; ++tap) {
    Texels color = bilinear(texels, footprints[tap][0]);
    if (levels == 2) color = mix(color, bilinear(texels, footprints[tap][1]), share);
    sum = select(tap < taps.count, sum + toColor(color), sum);
  }
  return sum / taps.count;
}

RASTRUM_WIDE_END
}  // namespace rastrum
