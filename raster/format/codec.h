// From the bits of 16 pixels to their values and back, for any PixelLayout.
//
// The values of an integer format travel in a Vec4 too, as bits on which no arithmetic is done.
#pragma once

#include <cstring>

#include "raster/format.h"
#include "raster/simd/half.h"
#include "raster/simd/quads.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Whatever follows a pixel's own bits is ignored. With `pixel` = 1, it is that next pixel which is decoded.
Vec4 decode(const PixelLayout& layout, const FourWords& words, int pixel = 0);

// OpenGL leaves a half's rounding open, and programs are tuned on drivers that round towards zero.
RASTRUM_INLINE Int encodeHalf(const Float& value) {
  const Int nearest = floatToHalf(value);
  return nearest - zeroUnless(abs(halfToFloat(nearest)) > abs(value), 1);
}

// Rounds other values to the nearest that the format has, and holds to its range. NaN gives 0, or in a float
// format always the same NaN. Only the format's own words are set.
FourWords encode(const PixelLayout& layout, const Vec4& value);

// The values of an integer format as floats.
Vec4 integersToFloats(const PixelLayout& layout, const Vec4& integers);

// How far past its pixels a buffer must reach for the two functions below, which move 16 bytes for each.
constexpr int kPixelSlack = 16;

RASTRUM_INLINE FourWords loadPixels(const std::byte* from, int bytes) {
  return loadRecords([&](int lane) { return from + lane * bytes; });
}

// Lane by lane to address(lane), so that each may overwrite what the one before spilled.
template <class Address>
RASTRUM_INLINE void storePixels(const Address& address, const FourWords& words) {
  const FourWords rows = transposeQuads(words.word[0], words.word[1], words.word[2], words.word[3]);
  RASTRUM_UNROLL(
      quad, kQuads,
      RASTRUM_UNROLL(lane, 4, storeQuadPart(address(4 * quad + lane), quadPart<quad>(rows.word[lane]))));
}

RASTRUM_WIDE_END
}  // namespace rastrum
