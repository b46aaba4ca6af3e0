#include "raster/format/conversion.h"

#include <algorithm>

#include "raster/format/codec.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Between signed and unsigned integers, a value with its top bit set is out of range.
Vec4 inRangeOf(const PixelLayout& destination, const PixelLayout& source, const Vec4& value) {
  if (!source.isInteger() || source.encoding == destination.encoding) return value;
  const Float limit = intBitsToFloat(source.encoding == Encoding::Sint ? 0 : INT32_MAX);
  RASTRUM_COMPONENTWISE(Vec4, i, select(floatBitsToInt(component<i>(value)) < 0, limit, component<i>(value)));
}

void decodeAndEncode(const std::byte* from, const PixelLayout& source, std::byte* to,
                     const PixelLayout& destination, int count) {
  std::array<std::byte, sizeof(FourWords) + kPixelSlack> buffer{};
  for (int done = 0; done < count; done += kLanes) {
    const size_t pixels = std::min(count - done, kLanes);
    std::memcpy(buffer.data(), from + done * source.bytes, pixels * source.bytes);
    const Vec4 value =
        inRangeOf(destination, source, decode(source, loadPixels(buffer.data(), source.bytes)));
    storePixels([&](int lane) { return &buffer[lane * destination.bytes]; }, encode(destination, value));
    std::memcpy(to + done * destination.bytes, buffer.data(), pixels * destination.bytes);
  }
}

bool hasByteChannels(const PixelLayout& layout) {
  return layout.encoding == Encoding::Unorm && layout.bytes <= 4 &&
         std::ranges::all_of(layout.channels, [](Channel channel) {
           return channel.bits == 0 || (channel.bits == 8 && channel.offset % 8 == 0);
         });
}

// The fast form for two such layouts: one shuffle moves four pixels. It loads and stores 16 bytes for those,
// so it stops short of the row's end, and returns how many pixels it did.
int shuffleChannels(const std::byte* from, const PixelLayout& source, std::byte* to,
                    const PixelLayout& destination, int count) {
  constexpr uint8_t kZero = 0x80, kAlpha = 3;
  std::array<uint8_t, 16> order, ones{};
  order.fill(kZero);
  for (int index = 0; index < 4; ++index) {
    const Channel in = source.channels[index], out = destination.channels[index];
    for (int pixel = 0; out.bits != 0 && pixel < 4; ++pixel) {
      const int place = pixel * destination.bytes + out.offset / 8;
      if (in.bits != 0)
        order[place] = uint8_t(pixel * source.bytes + in.offset / 8);
      else if (index == kAlpha)
        ones[place] = 0xff;
    }
  }
  const Int wideOrder = floatBitsToInt(repeatQuad(order.data())),
            wideOnes = floatBitsToInt(repeatQuad(ones.data()));
  const int inStep = 4 * source.bytes, outStep = 4 * destination.bytes;
  const int reach = kLanes - 4 + (kPixelSlack - 1) / std::min(source.bytes, destination.bytes) + 1;
  int done = 0;
  for (; done + reach <= count; done += kLanes, from += kQuads * inStep, to += kQuads * outStep) {
    const Int bytes = floatBitsToInt(loadQuads({from, from + inStep, from + 2 * inStep, from + 3 * inStep}));
    const Float moved = intBitsToFloat(shuffleBytes(bytes, wideOrder) | wideOnes);
    RASTRUM_UNROLL(quad, kQuads, storeQuadPart(to + quad * outStep, quadPart<quad>(moved)));
  }
  return done;
}

}  // namespace
RASTRUM_WIDE_END

template <>
void convertRow<kSimd>(const std::byte* from, const PixelLayout& source, std::byte* to,
                       const PixelLayout& destination, int count) {
  const int done = hasByteChannels(source) && hasByteChannels(destination)
                       ? shuffleChannels(from, source, to, destination, count)
                       : 0;
  decodeAndEncode(from + done * source.bytes, source, to + done * destination.bytes, destination,
                  count - done);
}

}  // namespace rastrum
