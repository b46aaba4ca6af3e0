// Filtered colours, as bilinear.h leaves them: 16-bit words, with the channels of a pixel together.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Positions between texels have this many bits: the most that a signed byte can weigh.
constexpr int kTexelFractionBits = 7;
// The word that stands for 1.
constexpr int kTexelOne = 255 << kTexelFractionBits;

// RGBA words for 16 pixels. In each quad, `first` has pixels 0 and 1, and `second` has 2 and 3.
struct Texels {
  Int first, second;
};

// Channels from 0 to 1, one pixel in each lane.
RASTRUM_INLINE Vec4 toColor(const Texels& texels) {
  const Float first = intBitsToFloat(texels.first), second = intBitsToFloat(texels.second);
  const Int redGreen = floatBitsToInt(everyOther<false>(first, second)),
            blueAlpha = floatBitsToInt(everyOther<true>(first, second));
  return Vec4(toFloat(redGreen & 0xffff), toFloat(redGreen >> 16), toFloat(blueAlpha & 0xffff),
              toFloat(blueAlpha >> 16)) *
         (1.0F / kTexelOne);
}

RASTRUM_WIDE_END
}  // namespace rastrum
