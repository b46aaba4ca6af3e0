// The body of codec.h's decode(). Where it is inlined with a constant layout, the compiler drops every
// branch.
#pragma once

#include "raster/format.h"
#include "raster/simd/half.h"
#include "raster/simd/srgb.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

constexpr int kAlphaChannel = 3;

constexpr uint32_t allOnes(int bits) { return UINT32_MAX >> (32 - bits); }

// The integer that stands for 1.
constexpr float codeOfOne(Encoding encoding, int bits) {
  if (encoding == Encoding::Unorm15) return kUnorm15One;
  if (encoding == Encoding::Sqrt) return kSqrtOne;
  return float(allOnes(encoding == Encoding::Snorm ? bits - 1 : bits));
}

constexpr Encoding encodingOfChannel(Encoding encoding, int channel) {
  return channel == kAlphaChannel && (encoding == Encoding::Srgb || encoding == Encoding::Sqrt)
             ? Encoding::Unorm
             : encoding;
}

// Floats of 11 and 10 bits are halves without the sign and the last few bits.
constexpr int bitsShortOfHalf(int bits) { return bits == 16 ? 0 : 15 - bits; }

RASTRUM_INLINE Float decodeChannel(Encoding encoding, int bits, const Int& word, int offset) {
  if (bits == 32) return intBitsToFloat(word);
  const Int atTop = word << (32 - bits - offset);
  const Int code = encoding == Encoding::Snorm || encoding == Encoding::Sint ? atTop >> (32 - bits)
                                                                             : shiftInZeros(atTop, 32 - bits);
  if (encoding == Encoding::Uint || encoding == Encoding::Sint) return intBitsToFloat(code);
  if (encoding == Encoding::Float) return halfToFloat(code << bitsShortOfHalf(bits));
  if (encoding == Encoding::SharedExponent) {
    constexpr int kBias = 15, kFloatBias = 127;
    return toFloat(code) * intBitsToFloat((shiftInZeros(word, 27) + (kFloatBias - kBias - bits)) << 23);
  }
  const Float value = toFloat(code) / codeOfOne(encoding, bits);
  if (encoding == Encoding::Snorm) return max(value, -1);
  if (encoding == Encoding::Srgb) return decodeSrgb(value);
  return encoding == Encoding::Sqrt ? value * value : value;
}

RASTRUM_INLINE Float valueOfMissing(const PixelLayout& layout, int channel) {
  if (channel != kAlphaChannel) return 0;
  return layout.isInteger() ? intBitsToFloat(1) : Float(1);
}

RASTRUM_INLINE Vec4 decodeInline(const PixelLayout& layout, const FourWords& words, int pixel) {
  Vec4 value;
  RASTRUM_UNROLL(index, 4, {
    const Channel channel = layout.channels[index];
    const int offset = 8 * layout.bytes * pixel + channel.offset;
    if (channel.bits != 0) {
      component<index>(value) = decodeChannel(encodingOfChannel(layout.encoding, index), channel.bits,
                                              floatBitsToInt(words.word[offset / 32]), offset % 32);
    } else {
      component<index>(value) = valueOfMissing(layout, index);
    }
  });
  return value;
}

RASTRUM_WIDE_END
}  // namespace rastrum
