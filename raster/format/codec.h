// From the bits of 16 pixels to their values and back, for any PixelLayout.
//
// The values of an integer format travel in a Vec4 too, as bits on which no arithmetic is done.
#pragma once

#include <cstring>
#include <span>

#include "raster/format.h"
#include "raster/simd/narrow.h"
#include "raster/simd/quads.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// Whatever follows a pixel's own bits is ignored. With `pixel` = 1, it is that next pixel which is decoded.
Vec4 decode(const PixelLayout& layout, const FourWords& words, int pixel = 0);

// Rounds to the nearest value that the format has, and holds to its range. But OpenGL leaves a half's
// rounding open, and programs are tuned on drivers that round it towards zero. NaN gives 0, or in a float
// format always the same NaN. Only the format's own words are set.
FourWords encode(const PixelLayout& layout, const Vec4& value);

// The same for several packets. These go a channel at a time, so the layout is consulted once for all of
// them, and any format is about as fast as if it had code of its own.
void decode(const PixelLayout& layout, std::span<const FourWords> packets, Vec4* values);
void encode(const PixelLayout& layout, std::span<const Vec4> values, FourWords* packets);

// The values of an integer format as floats.
Vec4 integersToFloats(const PixelLayout& layout, const Vec4& integers);

// Pixels whose size is no power of two are moved 16 bytes at a time, so their buffer must reach this much
// farther.
constexpr int kPixelSlack = 16;

// Sixteen pixels in a row.
RASTRUM_INLINE FourWords loadPixels(const std::byte* from, int bytes) {
  if (bytes == 4) return {load(reinterpret_cast<const float*>(from))};
  if (bytes <= 2)
    return {intBitsToFloat(bytes == 1 ? loadNarrow<uint8_t>(from) : loadNarrow<uint16_t>(from))};
  if (bytes != 8) return loadRecords([&](int lane) { return from + lane * bytes; });
  const Float first = loadQuads({from, from + 32, from + 64, from + 96}),
              second = loadQuads({from + 16, from + 48, from + 80, from + 112});
  return {everyOther<false>(first, second), everyOther<true>(first, second)};
}

// Lane by lane to address(lane), so that each may overwrite what the one before spilled.
template <class Address>
RASTRUM_INLINE void storePixels(const Address& address, const FourWords& words) {
  const FourWords rows = transposeQuads(words.word[0], words.word[1], words.word[2], words.word[3]);
  RASTRUM_UNROLL(
      quad, kQuads,
      RASTRUM_UNROLL(lane, 4, storeQuadPart(address(4 * quad + lane), quadPart<quad>(rows.word[lane]))));
}

// Sixteen pixels in a row.
RASTRUM_INLINE void storePixels(std::byte* to, int bytes, const FourWords& words) {
  if (bytes == 4) return store(reinterpret_cast<float*>(to), words.word[0]);
  if (bytes == 2) return storeNarrow<uint16_t>(to, floatBitsToInt(words.word[0]) & 0xffff);
  if (bytes == 1) return storeNarrow<uint8_t>(to, floatBitsToInt(words.word[0]) & 0xff);
  if (bytes != 8) return storePixels([&](int lane) { return to + lane * bytes; }, words);
  storeQuads({to, to + 32, to + 64, to + 96}, interleave<uint32_t, false>(words.word[0], words.word[1]));
  storeQuads({to + 16, to + 48, to + 80, to + 112}, interleave<uint32_t, true>(words.word[0], words.word[1]));
}

RASTRUM_WIDE_END
}  // namespace rastrum
