// The plain rule is to decode and encode again. Three fast forms serve the conversions that carry most
// pixels.
#include "raster/format/conversion.h"

#include <algorithm>
#include <bit>

#include "raster/format/codec.h"
#include "raster/format/decoding.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct RowsToConvert {
  // Calls convert(from, to, packets) for runs of 16 pixels. If it `spills`, it reaches up to kPixelSlack past
  // them. The end of a row goes by way of copies.
  template <class Convert>
  RASTRUM_INLINE void forEachRun(bool spills, const Convert& convert) const {
    const size_t inBytes = source.bytes, outBytes = destination.bytes;
    const int spare = spills ? int((kPixelSlack - 1) / std::min(inBytes, outBytes) + 1) : 0,
              packets = std::max(size.x - spare, 0) / kLanes, rest = size.x - packets * kLanes;
    std::array<std::byte, 2 * sizeof(FourWords) + kPixelSlack> lastIn{}, lastOut;
    for (int y = 0; y < size.y; ++y) {
      const std::byte* const in = from.first + y * from.pitch;
      std::byte* const out = to.first + y * to.pitch;
      convert(in, out, packets);
      if (rest == 0) continue;
      std::memcpy(lastIn.data(), in + (size.x - rest) * inBytes, rest * inBytes);
      convert(lastIn.data(), lastOut.data(), (rest + kLanes - 1) / kLanes);
      std::memcpy(out + (size.x - rest) * outBytes, lastOut.data(), rest * outBytes);
    }
  }

  const PixelRows<const std::byte>& from;
  const PixelRows<std::byte>& to;
  glm::ivec2 size;
  const PixelLayout &source = from.layout, &destination = to.layout;
};

// Between signed and unsigned integers, a value with its top bit set is out of range.
RASTRUM_INLINE Vec4 inRangeOf(const PixelLayout& destination, const PixelLayout& source, const Vec4& value) {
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

void decodeAndEncode(const RowsToConvert& rows) {
  constexpr int kPacketsAtOnce = 16;
  const PixelLayout source = withinFloats(rows.source), destination = withinFloats(rows.destination);
  const bool lacksLastBits = destination != rows.destination,
             changesRange = source.isInteger() && source.encoding != destination.encoding,
             spills = !std::has_single_bit(unsigned(source.bytes * destination.bytes));
  rows.forEachRun(spills, [&](const std::byte* from, std::byte* to, int packets) {
    FourWords allWords[kPacketsAtOnce];
    Vec4 allValues[kPacketsAtOnce];
    for (const int inBytes = source.bytes, outBytes = destination.bytes; packets > 0;
         packets -= kPacketsAtOnce) {
      const std::span words(allWords, std::min(packets, kPacketsAtOnce));
      const std::span values(allValues, words.size());
      for (FourWords& packet : words) packet = loadPixels(from, inBytes), from += kLanes * inBytes;
      decode(source, words, allValues);
      if (changesRange)
        for (Vec4& value : values) value = inRangeOf(destination, source, value);
      encode(destination, values, allWords);
      for (FourWords& packet : words) {
        if (lacksLastBits) fillLastBits(destination, packet);
        storePixels(to, outBytes, packet), to += kLanes * outBytes;
      }
    }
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

// For each byte of as many pixels as fit in a quad: which of the source's it is, or else what it always is.
struct ChannelShuffle {
  static constexpr uint8_t kZero = 0x80;

  ChannelShuffle(const PixelLayout& source, const PixelLayout& destination, int channelBytes)
      : pixels(std::min(int(std::bit_floor(16U / std::max(source.bytes, destination.bytes))), 4)) {
    order.fill(kZero);
    for (int index = 0; index < 4; ++index) {
      const Channel in = source.channels[index], out = destination.channels[index];
      for (int pixel = 0; out.bits != 0 && pixel < pixels; ++pixel) {
        for (int byte = 0; byte < channelBytes; ++byte) {
          const int place = pixel * destination.bytes + out.offset / 8 + byte;
          if (in.bits != 0)
            order[place] = uint8_t(pixel * source.bytes + in.offset / 8 + byte);
          else if (index == kAlphaChannel)
            fixed[place] = uint8_t(bitsOfOpaque(destination) >> 8 * byte);
        }
      }
    }
  }

  int pixels;
  std::array<uint8_t, 16> order, fixed{};
};

// Where channels only move, that is one shuffle. Returns false for any other pair.
bool shuffleChannels(const RowsToConvert& rows) {
  const int channelBytes = commonChannelBytes(rows.source, rows.destination);
  if (channelBytes == 0) return false;
  const ChannelShuffle shuffle(rows.source, rows.destination, channelBytes);
  const int inStep = shuffle.pixels * rows.source.bytes, outStep = shuffle.pixels * rows.destination.bytes,
            lastStart = kQuads * inStep - 16, turnsInPacket = kLanes / kQuads / shuffle.pixels;
  if (lastStart < 0) return false;
  // A quad that would read past the four's pixels starts earlier, and looks farther into what it has read.
  const Int wanted = (laneNumber() >> 2) * inStep, start = min(wanted, lastStart);
  const Int order = floatBitsToInt(repeatQuad(shuffle.order.data())) + (wanted - start) * 0x01010101,
            fixed = floatBitsToInt(repeatQuad(shuffle.fixed.data()));
  const IntLanes starts = lanes(start);
  rows.forEachRun(
      outStep != 16, [=](const std::byte* from, std::byte* to, int packets) RASTRUM_INLINE_LAMBDA {
        for (int turn = packets * turnsInPacket; turn > 0;
             --turn, from += kQuads * inStep, to += kQuads * outStep) {
          const Float bytes = inStep == 16
                                  ? load(reinterpret_cast<const float*>(from))
                                  : loadQuads({from, from + starts[4], from + starts[8], from + starts[12]});
          const Float moved = intBitsToFloat(shuffleBytes(floatBitsToInt(bytes), order) | fixed);
          if (outStep == 16) {
            store(reinterpret_cast<float*>(to), moved);
          } else {
            RASTRUM_UNROLL(quad, kQuads, storeQuadPart(to + quad * outStep, quadPart<quad>(moved)));
          }
        }
      });
  return true;
}

// Turns two channels of a 16-bit pixel into bytes, one in each word of a lane. A channel is moved to the top
// of nine bits, where a factor of 15 bits rounds it just as floats would.
class ChannelWidener {
 public:
  RASTRUM_INLINE ChannelWidener(const PixelLayout& source, const PixelLayout& destination, int first) {
    uint32_t toTop = 0, kept = 0, factor = 0;
    for (const int word : {0, 1}) {
      const Channel channel = source.channels[first + 2 * word];
      if (channel.bits == 0 || destination.channels[first + 2 * word].bits == 0) continue;
      const uint32_t largest = allOnes(channel.bits) << (9 - channel.bits);
      toTop |= 1U << (16 - channel.bits - channel.offset) << 16 * word;
      kept |= largest << 16 * word;
      factor |= ((255 << 15) + largest / 2) / largest << 16 * word;
    }
    toTop_ = toTop, kept_ = kept, factor_ = factor;
  }

  RASTRUM_INLINE Int operator()(const Int& inBothWords) const {
    return scaleWords(multiplyWords(inBothWords, toTop_) >> 7 & kept_, factor_);
  }

 private:
  Int toTop_, kept_, factor_;
};

// From formats such as Rgb565 to Rgba8 or Rgb8. Returns false for any other pair.
bool widenToBytes(const RowsToConvert& rows) {
  constexpr int kMostBits = 6;
  const PixelLayout& source = rows.source;
  const bool hasAlpha = rows.destination == layoutOf(Format::Rgba8);
  if (source.encoding != Encoding::Unorm || source.bytes != 2 ||
      std::ranges::max(source.channels, {}, &Channel::bits).bits > kMostBits ||
      (!hasAlpha && rows.destination != layoutOf(Format::Rgb8)))
    return false;
  const ChannelWidener redAndBlue(source, rows.destination, 0), greenAndAlpha(source, rows.destination, 1);
  const Int opaque = hasAlpha && source.channels[kAlphaChannel].bits == 0 ? 0xff000000 : 0;
  rows.forEachRun(false, [=](const std::byte* from, std::byte* to, int packets) RASTRUM_INLINE_LAMBDA {
    for (; packets > 0; --packets, from += 2 * kLanes, to += 4 * kLanes) {
      const Int pixels = loadNarrow<uint16_t>(from), twice = pixels | pixels << 16;
      store(reinterpret_cast<int32_t*>(to), redAndBlue(twice) | greenAndAlpha(twice) << 8 | opaque);
    }
  });
  return true;
}

// From depths in fixed point, which need no encoding afterwards. Returns false for any other pair.
bool decodeOneChannel(const RowsToConvert& rows) {
  const PixelLayout source = withinFloats(rows.source);
  const Channel red = source.channels[0];
  if (source.encoding != Encoding::Unorm || red.bits == 0 || (source.bytes != 2 && source.bytes != 4) ||
      rows.destination != layoutOf(Format::R32f))
    return false;
  rows.forEachRun(false, [red, bytes = source.bytes](const std::byte* from, std::byte* to,
                                                     int packets) RASTRUM_INLINE_LAMBDA {
    for (; packets > 0; --packets, from += bytes * kLanes, to += sizeof(Float))
      store(reinterpret_cast<float*>(to),
            decodeChannel(Encoding::Unorm, red.bits, floatBitsToInt(loadPixels(from, bytes).word[0]),
                          red.offset));
  });
  return true;
}

}  // namespace
RASTRUM_WIDE_END

template <>
void convertRowsAs<kSimd>(const PixelRows<const std::byte>& from, const PixelRows<std::byte>& to,
                          glm::ivec2 size) {
  const RowsToConvert rows{from, to, size};
  if (!shuffleChannels(rows) && !widenToBytes(rows) && !decodeOneChannel(rows)) decodeAndEncode(rows);
}

}  // namespace rastrum
