#include "raster/format/codec.h"

#include "raster/simd/half.h"
#include "raster/simd/rgba8.h"
#include "raster/simd/srgb.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

constexpr int kAlphaChannel = 3;

constexpr uint32_t allOnes(int bits) { return UINT32_MAX >> (32 - bits); }

// The integer that stands for 1.
constexpr float codeOfOne(Encoding encoding, int bits) {
  if (encoding == Encoding::Unorm15) return kUnorm15One;
  if (encoding == Encoding::Sqrt) return kSqrtOne;
  return float(allOnes(encoding == Encoding::Snorm ? bits - 1 : bits));
}

constexpr Encoding encodingOfChannel(Encoding encoding, int channel) {
  return channel == kAlphaChannel && (encoding == Encoding::Srgb || encoding == Encoding::Sqrt) ? Encoding::Unorm : encoding;
}

// Floats of 11 and 10 bits are halves without the sign and the last few bits.
constexpr int bitsShortOfHalf(int bits) { return bits == 16 ? 0 : 15 - bits; }

RASTRUM_INLINE Float decodeChannel(Encoding encoding, int bits, const Int& word, int offset) {
  if (bits == 32) return intBitsToFloat(word);
  const Int atTop = word << (32 - bits - offset);
  const Int code = encoding == Encoding::Snorm || encoding == Encoding::Sint ? atTop >> (32 - bits) : shiftInZeros(atTop, 32 - bits);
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

RASTRUM_INLINE Int encodeFloat(int bits, const Float& value) {
  constexpr int32_t kNan = 0x7fc00000, kLargestHalf = 0x7bff;
  if (bits == 32) return select(value == value, floatBitsToInt(value), Int(kNan));  // NOLINT(misc-redundant-expression)
  if (bits == 16) return floatToHalf(value);
  // Negative values become 0, and finite ones stay finite (OpenGL 4.6, section 2.3.4.3).
  const int dropped = bitsShortOfHalf(bits);
  const Int half = floatToHalf(select(value <= 0, 0.0F, value));
  return select(value < INFINITY, min(half + (1 << dropped) / 2, kLargestHalf), half) >> dropped;
}

RASTRUM_INLINE Int encodeChannel(Encoding encoding, int bits, const Float& value) {
  if (encoding == Encoding::Float) return encodeFloat(bits, value);
  const Int integer = floatBitsToInt(value);
  if (bits == 32) return integer;
  const auto largest = int32_t(allOnes(bits));
  switch (encoding) {
    case Encoding::Uint: return select(integer < 0, Int(largest), min(integer, largest));
    case Encoding::Sint: return clamp(integer, ~(largest >> 1), largest >> 1) & largest;
    case Encoding::Snorm: return zeroUnless(abs(value) > 0, roundToInt(clamp(value, -1, 1) * codeOfOne(encoding, bits))) & largest;
    case Encoding::Srgb: return roundToInt(saturate(encodeSrgb(value)) * codeOfOne(encoding, bits));
    case Encoding::Sqrt: return roundToInt(sqrt(saturate(value)) * codeOfOne(encoding, bits));
    default: return roundToInt(saturate(value) * codeOfOne(encoding, bits));
  }
}

RASTRUM_INLINE Vec4 decodeAny(const PixelLayout& layout, const FourWords& words, int firstBit) {
  Vec4 value;
  RASTRUM_UNROLL(index, 4, {
    const Channel channel = layout.channels[index];
    const int offset = firstBit + channel.offset;
    if (channel.bits != 0) {
      component<index>(value) = decodeChannel(encodingOfChannel(layout.encoding, index), channel.bits, floatBitsToInt(words.word[offset / 32]), offset % 32);
    } else {
      component<index>(value) = index != kAlphaChannel ? Float(0) : layout.isInteger() ? intBitsToFloat(1) : Float(1);
    }
  });
  return value;
}

}  // namespace

// Given a layout that it knows, the compiler drops every branch. That is worth it for the default shading's.
Vec4 decode(const PixelLayout& layout, const FourWords& words, int pixel) {
  if (&layout == &layoutOf(Format::Srgb8Alpha8) && pixel == 0) return decodeAny(layoutOf(Format::Srgb8Alpha8), words, 0);
  return decodeAny(layout, words, 8 * layout.bytes * pixel);
}

FourWords encode(const PixelLayout& layout, const Vec4& value) {
  FourWords words;
  if (&layout == &layoutOf(Format::Srgb8Alpha8)) {
    words.word[0] = intBitsToFloat(packRgba8({encodeSrgb(value.rgb()), value.w}));
    return words;
  }
  for (int word = 0; word < layout.words(); ++word) words.word[word] = 0;
  RASTRUM_UNROLL(index, 4, {
    if (const Channel channel = layout.channels[index]; channel.bits != 0) {
      Float& word = words.word[channel.offset / 32];
      const Int code = encodeChannel(encodingOfChannel(layout.encoding, index), channel.bits, component<index>(value));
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
