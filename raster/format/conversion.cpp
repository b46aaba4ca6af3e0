// The plain rule is to decode and encode again. Three fast forms serve the conversions that carry most
// pixels.
#include "raster/format/conversion.h"

#include <algorithm>

#include "raster/format/codec.h"
#include "raster/format/decoding.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct RowToConvert {
  // Calls convert(from, to) for each 16 pixels. It may reach kPixelSlack past them, so the last go by way of
  // copies.
  template <class Convert>
  RASTRUM_INLINE void forEachPacket(const Convert& convert) const {
    const int inBytes = source.bytes, outBytes = destination.bytes;
    const int reach = kLanes + (kPixelSlack - 1) / std::min(inBytes, outBytes) + 1;
    const std::byte* in = from;
    std::byte* out = to;
    int left = count;
    for (; left >= reach; left -= kLanes, in += kLanes * inBytes, out += kLanes * outBytes) convert(in, out);

    std::array<std::byte, sizeof(FourWords) + kPixelSlack> lastIn{}, lastOut;
    for (; left > 0; left -= kLanes, in += kLanes * inBytes, out += kLanes * outBytes) {
      const size_t pixels = std::min(left, kLanes);
      std::memcpy(lastIn.data(), in, pixels * inBytes);
      convert(lastIn.data(), lastOut.data());
      std::memcpy(out, lastOut.data(), pixels * outBytes);
    }
  }

  const std::byte* from;
  const PixelLayout& source;
  std::byte* to;
  const PixelLayout& destination;
  int count;
};

RASTRUM_INLINE FourWords loadPacket(const std::byte* from, int bytes) {
  if (bytes == 4) return {load(reinterpret_cast<const float*>(from))};
  if (bytes != 2) return loadPixels(from, bytes);
  const Int pairs = floatBitsToInt(loadQuads({from, from + 8, from + 16, from + 24}));
  return {intBitsToFloat(shuffleBytes<0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7>(pairs))};
}

// Between signed and unsigned integers, a value with its top bit set is out of range.
RASTRUM_INLINE Vec4 inRangeOf(const PixelLayout& destination, const PixelLayout& source, const Vec4& value) {
  if (!source.isInteger() || source.encoding == destination.encoding) return value;
  if (!destination.isInteger()) return integersToFloats(source, value);
  const Float limit = intBitsToFloat(source.encoding == Encoding::Sint ? 0 : INT32_MAX);
  RASTRUM_COMPONENTWISE(Vec4, i, select(floatBitsToInt(component<i>(value)) < 0, limit, component<i>(value)));
}

// A float has no room for the last 8 bits of a normalized number of 32, so the codec sees only the others.
PixelLayout withinFloats(PixelLayout layout) {
  if (layout.encoding != Encoding::Unorm && layout.encoding != Encoding::Snorm) return layout;
  for (Channel& channel : layout.channels)
    if (channel.bits == 32) channel = {uint8_t(channel.offset + 8), 24};
  return layout;
}

// Those 8 repeat the first, so that 1 is the largest number.
RASTRUM_INLINE void fillLastBits(const PixelLayout& layout, FourWords& words) {
  for (int index = 0; index < layout.words(); ++index) {
    const Int word = floatBitsToInt(words.word[index]);
    const Int filled =
        layout.encoding == Encoding::Unorm ? word | shiftInZeros(word, 24) : word + (word >> 23);
    words.word[index] = intBitsToFloat(filled);
  }
}

void decodeAndEncode(const RowToConvert& row) {
  const PixelLayout narrowSource = withinFloats(row.source),
                    narrowDestination = withinFloats(row.destination);
  const bool lacksLastBits = narrowDestination != row.destination;
  // The codec knows some layouts by their address.
  const PixelLayout &source = narrowSource != row.source ? narrowSource : row.source,
                    &destination = lacksLastBits ? narrowDestination : row.destination;
  row.forEachPacket([&](const std::byte* from, std::byte* to) RASTRUM_INLINE_LAMBDA {
    const Vec4 value = decode(source, loadPacket(from, source.bytes));
    FourWords words = encode(destination, inRangeOf(destination, source, value));
    if (lacksLastBits) fillLastBits(destination, words);
    if (row.destination.bytes == 4) return store(reinterpret_cast<float*>(to), words.word[0]);
    storePixels([&, bytes = row.destination.bytes](int lane) { return to + lane * bytes; }, words);
  });
}

// The bytes of each channel, if they are whole and the same in both layouts, and else 0.
int commonChannelBytes(const PixelLayout& source, const PixelLayout& destination) {
  int bits = 0;
  for (const PixelLayout* layout : {&source, &destination}) {
    for (const Channel channel : layout->channels) {
      if (channel.bits == 0) continue;
      if ((channel.bits | channel.offset) % 8 != 0 || (bits != 0 && channel.bits != bits)) return 0;
      bits = channel.bits;
    }
  }
  return source.encoding == destination.encoding && source.encoding < Encoding::Unorm15 ? bits / 8 : 0;
}

uint32_t bitsOfOpaque(const PixelLayout& layout) {
  const int bits = layout.channels[kAlphaChannel].bits;
  if (layout.encoding == Encoding::Float) return bits == 16 ? 0x3c00 : 0x3f800000;
  return layout.isInteger() ? 1 : allOnes(layout.encoding == Encoding::Snorm ? bits - 1 : bits);
}

// Where channels only move, one shuffle does as many pixels as fit in a quad.
void shuffleChannels(const RowToConvert& row, int channelBytes) {
  constexpr uint8_t kZero = 0x80;
  const int inBytes = row.source.bytes, outBytes = row.destination.bytes,
            widest = std::max(inBytes, outBytes);
  const int pixels = widest <= 4 ? 4 : widest <= 8 ? 2 : 1;
  std::array<uint8_t, 16> order, fixed{};
  order.fill(kZero);
  for (int index = 0; index < 4; ++index) {
    const Channel in = row.source.channels[index], out = row.destination.channels[index];
    for (int pixel = 0; out.bits != 0 && pixel < pixels; ++pixel) {
      for (int byte = 0; byte < channelBytes; ++byte) {
        const int place = pixel * outBytes + out.offset / 8 + byte;
        if (in.bits != 0)
          order[place] = uint8_t(pixel * inBytes + in.offset / 8 + byte);
        else if (index == kAlphaChannel)
          fixed[place] = uint8_t(bitsOfOpaque(row.destination) >> 8 * byte);
      }
    }
  }
  const Int wideOrder = floatBitsToInt(repeatQuad(order.data())),
            wideFixed = floatBitsToInt(repeatQuad(fixed.data()));
  const int inStep = pixels * inBytes, outStep = pixels * outBytes;
  row.forEachPacket([&](const std::byte* from, std::byte* to) RASTRUM_INLINE_LAMBDA {
    for (int done = 0; done < kLanes;
         done += kQuads * pixels, from += kQuads * inStep, to += kQuads * outStep) {
      const Int bytes =
          floatBitsToInt(loadQuads({from, from + inStep, from + 2 * inStep, from + 3 * inStep}));
      const Float moved = intBitsToFloat(shuffleBytes(bytes, wideOrder) | wideFixed);
      RASTRUM_UNROLL(quad, kQuads, storeQuadPart(to + quad * outStep, quadPart<quad>(moved)));
    }
  });
}

// Into bytes, from a format that has the code compiled for it alone. Returns false for any other pair.
template <Format kFrom>
bool packIntoBytes(const RowToConvert& row) {
  static constexpr PixelLayout kSource = layoutOf(kFrom);
  const bool hasAlpha = row.destination == layoutOf(Format::Rgba8);
  if (row.source != kSource || (!hasAlpha && row.destination != layoutOf(Format::Rgb8))) return false;
  const Int kept = hasAlpha ? -1 : 0xffffff;
  row.forEachPacket([&](const std::byte* from, std::byte* to) RASTRUM_INLINE_LAMBDA {
    store(reinterpret_cast<int32_t*>(to),
          packRgba8(decodeInline(kSource, loadPacket(from, kSource.bytes), 0)) & kept);
  });
  return true;
}

// Between halves and floats with the same channels, a row is just so many numbers.
bool changePrecision(const RowToConvert& row) {
  const int channels = std::min(row.source.bytes, row.destination.bytes) / 2;
  if (channels < 1 || channels > 4) return false;
  const PixelLayout halves = PixelLayout::of(Encoding::Float, channels, 16),
                    floats = PixelLayout::of(Encoding::Float, channels, 32);
  const bool widens = row.source == halves && row.destination == floats;
  if (!widens && (row.source != floats || row.destination != halves)) return false;
  row.forEachPacket([&](const std::byte* from, std::byte* to) RASTRUM_INLINE_LAMBDA {
    for (int number = 0; number < kLanes * channels; number += kLanes) {
      if (widens) {
        const std::byte* const first = from + 2 * number;
        store(reinterpret_cast<float*>(to) + number,
              loadQuadsOfHalves({first, first + 8, first + 16, first + 24}));
      } else {
        std::array<uint16_t, kLanes> words;
        storeLowWords(words, encodeHalf(load(reinterpret_cast<const float*>(from) + number)));
        std::memcpy(to + 2 * number, words.data(), sizeof words);
      }
    }
  });
  return true;
}

}  // namespace
RASTRUM_WIDE_END

template <>
void convertRow<kSimd>(const std::byte* from, const PixelLayout& source, std::byte* to,
                       const PixelLayout& destination, int count) {
  using enum Format;
  const RowToConvert row{from, source, to, destination, count};
  if (const int channelBytes = commonChannelBytes(source, destination))
    return shuffleChannels(row, channelBytes);
  if (packIntoBytes<Rgb565>(row) || packIntoBytes<Rgba4>(row) || packIntoBytes<Rgb5A1>(row) ||
      packIntoBytes<Rgba16f>(row) || changePrecision(row))
    return;
  decodeAndEncode(row);
}

}  // namespace rastrum
