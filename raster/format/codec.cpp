#include "raster/format/codec.h"

#include "raster/format/decoding.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

RASTRUM_INLINE Int encodeFloat(int bits, const Float& value) {
  constexpr int32_t kNan = 0x7fc00000, kExponent = 0x7f800000;
  if (bits == 32) return select(isnan(value), Int(kNan), floatBitsToInt(value));
  if (bits == 16) return truncateToHalf(value);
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

// Calls loop(encoding, bits), of which the commonest are constants once it is inlined.
template <class Loop>
RASTRUM_INLINE void withConstants(Encoding encoding, int bits, const Loop& loop) {
  if (encoding == Encoding::Float && bits == 32) return loop(Encoding::Float, 32);
  if (encoding == Encoding::Float && bits == 16) return loop(Encoding::Float, 16);
  if (encoding == Encoding::Float) return loop(Encoding::Float, bits);
  if (encoding == Encoding::Unorm) return loop(Encoding::Unorm, bits);
  if (encoding == Encoding::Srgb) return loop(Encoding::Srgb, bits);
  loop(encoding, bits);
}

constexpr Float Vec4::* kChannelMembers[] = {&Vec4::x, &Vec4::y, &Vec4::z, &Vec4::w};

void decodeChannels(const PixelLayout& layout, int index, std::span<const FourWords> packets, Vec4* values) {
  const Channel channel = layout.channels[index];
  const auto member = kChannelMembers[index];
  if (channel.bits == 0) {
    for (Vec4& value : std::span(values, packets.size())) value.*member = valueOfMissing(layout, index);
    return;
  }
  withConstants(encodingOfChannel(layout.encoding, index), channel.bits,
                [&](Encoding encoding, int bits) RASTRUM_INLINE_LAMBDA {
                  for (const FourWords& words : packets)
                    (values++)->*member = decodeChannel(
                        encoding, bits, floatBitsToInt(words.word[channel.offset / 32]), channel.offset % 32);
                });
}

// The channel's bits must be zero so far.
void encodeChannels(const PixelLayout& layout, int index, std::span<const Vec4> values, FourWords* packets) {
  const Channel channel = layout.channels[index];
  const auto member = kChannelMembers[index];
  if (channel.bits == 0) return;
  withConstants(encodingOfChannel(layout.encoding, index), channel.bits,
                [&](Encoding encoding, int bits) RASTRUM_INLINE_LAMBDA {
                  for (const Vec4& value : values) {
                    Float& word = (packets++)->word[channel.offset / 32];
                    word = intBitsToFloat(floatBitsToInt(word) | encodeChannel(encoding, bits, value.*member)
                                                                     << channel.offset % 32);
                  }
                });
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
  encode(layout, {&value, 1}, &words);
  return words;
}

void decode(const PixelLayout& layout, std::span<const FourWords> packets, Vec4* values) {
  for (int index = 0; index < 4; ++index) decodeChannels(layout, index, packets, values);
}

void encode(const PixelLayout& layout, std::span<const Vec4> values, FourWords* packets) {
  if (&layout == &layoutOf(Format::Srgb8Alpha8)) {
    for (const Vec4& value : values)
      (packets++)->word[0] = intBitsToFloat(packRgba8({encodeSrgb(value.rgb()), value.w}));
    return;
  }
  if (layout.encoding == Encoding::SharedExponent) {
    for (const Vec4& value : values) (packets++)->word[0] = intBitsToFloat(encodeSharedExponent(value.rgb()));
    return;
  }
  for (int word = 0; word < layout.words(); ++word)
    for (FourWords& words : std::span(packets, values.size())) words.word[word] = 0;
  for (int index = 0; index < 4; ++index) encodeChannels(layout, index, values, packets);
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
