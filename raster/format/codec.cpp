#include "raster/format/codec.h"

#include "raster/format/decoding.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

RASTRUM_INLINE Int encodeFloat(int bits, const Float& value) {
  constexpr int32_t kNan = 0x7fc00000, kExponent = 0x7f800000;
  if (bits == 32) return select(isnan(value), Int(kNan), floatBitsToInt(value));
  if (bits == 16) return encodeHalf(value);
  // Negative values become 0, and finite ones stay finite (OpenGL 4.6, section 2.3.4.3).
  const int dropped = bitsShortOfHalf(bits);
  const Float finite = clamp(value, 0, 65536 - (32 << dropped));
  // Adding a number whose last bit is the format's step rounds just once. By way of a half it would be twice.
  const Float rounder =
      intBitsToFloat(floatBitsToInt(max(finite, 0x1p-14F)) & kExponent) * (0x2000 << dropped);
  return floatToHalf(select(value < INFINITY, finite + rounder - rounder, value)) >> dropped;
}

RASTRUM_INLINE Int encodeChannel(Encoding encoding, int bits, const Float& value) {
  if (encoding == Encoding::Float) return encodeFloat(bits, value);
  const Int integer = floatBitsToInt(value);
  if (bits == 32) return integer;
  const auto largest = int32_t(allOnes(bits));
  switch (encoding) {
    case Encoding::Uint: return select(integer < 0, Int(largest), min(integer, largest));
    case Encoding::Sint: return clamp(integer, ~(largest >> 1), largest >> 1) & largest;
    case Encoding::Snorm:
      return zeroUnless(abs(value) > 0, roundToInt(clamp(value, -1, 1) * codeOfOne(encoding, bits))) &
             largest;
    case Encoding::Srgb: return roundToInt(saturate(encodeSrgb(value)) * codeOfOne(encoding, bits));
    case Encoding::Sqrt: return roundToInt(sqrt(saturate(value)) * codeOfOne(encoding, bits));
    default: return roundToInt(saturate(value) * codeOfOne(encoding, bits));
  }
}

// The largest channel chooses the exponent (OpenGL 4.6, section 8.5.2).
Int encodeSharedExponent(const Vec3& value) {
  constexpr int kMantissaBits = 9, kBias = 15, kFloatBias = 127;
  const Vec3 color = clamp(value, 0, 65408);
  const Float largest = max(color.x, max(color.y, color.z));
  Int exponent = max((floatBitsToInt(largest) >> 23) - kFloatBias + kBias + 1, 0);
  const auto mantissa = [&](const Float& channel) RASTRUM_INLINE_LAMBDA {
    return truncateInRange(channel * intBitsToFloat((kFloatBias + kBias + kMantissaBits - exponent) << 23) +
                           0.5F);
  };
  exponent = exponent + (mantissa(largest) >> kMantissaBits);
  return mantissa(color.x) | mantissa(color.y) << 9 | mantissa(color.z) << 18 | exponent << 27;
}

}  // namespace

// The default shading's format has a copy of its own.
Vec4 decode(const PixelLayout& layout, const FourWords& words, int pixel) {
  if (&layout == &layoutOf(Format::Srgb8Alpha8) && pixel == 0)
    return decodeInline(layoutOf(Format::Srgb8Alpha8), words, 0);
  return decodeInline(layout, words, pixel);
}

FourWords encode(const PixelLayout& layout, const Vec4& value) {
  FourWords words;
  if (&layout == &layoutOf(Format::Srgb8Alpha8)) {
    words.word[0] = intBitsToFloat(packRgba8({encodeSrgb(value.rgb()), value.w}));
    return words;
  }
  if (layout.encoding == Encoding::SharedExponent) {
    words.word[0] = intBitsToFloat(encodeSharedExponent(value.rgb()));
    return words;
  }
  for (int word = 0; word < layout.words(); ++word) words.word[word] = 0;
  RASTRUM_UNROLL(index, 4, {
    if (const Channel channel = layout.channels[index]; channel.bits != 0) {
      Float& word = words.word[channel.offset / 32];
      const Int code =
          encodeChannel(encodingOfChannel(layout.encoding, index), channel.bits, component<index>(value));
      word = intBitsToFloat(floatBitsToInt(word) | code << channel.offset % 32);
    }
  });
  return words;
}

Vec4 integersToFloats(const PixelLayout& layout, const Vec4& integers) {
  const auto convert = [&](const Int& value) RASTRUM_INLINE_LAMBDA {
    if (layout.encoding == Encoding::Sint || layout.channels[0].bits < 32) return toFloat(value);
    return toFloat(shiftInZeros(value, 16)) * 0x1p16F + toFloat(value & 0xffff);
  };
  RASTRUM_COMPONENTWISE(Vec4, i, convert(floatBitsToInt(component<i>(integers))));
}

RASTRUM_WIDE_END
}  // namespace rastrum
