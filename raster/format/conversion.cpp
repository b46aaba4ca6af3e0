#include "raster/format/conversion.h"

#include <algorithm>

#include "raster/format/codec.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Between signed and unsigned integers, a value with its top bit set is out of range.
Vec4 inRangeOf(const PixelLayout& destination, const PixelLayout& source, const Vec4& value) {
  if (!source.isInteger() || source.encoding == destination.encoding) return value;
  const Float limit = intBitsToFloat(source.encoding == Encoding::Sint ? 0 : INT32_MAX);
  RASTRUM_COMPONENTWISE(Vec4, i, select(floatBitsToInt(component<i>(value)) < 0, limit, component<i>(value)));
}

void convertPixels(const std::byte* from, const PixelLayout& source, std::byte* to,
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

}  // namespace
RASTRUM_WIDE_END

template <>
void convertRow<kSimd>(const std::byte* from, Format fromFormat, std::byte* to, Format toFormat, int count) {
  convertPixels(from, layoutOf(fromFormat), to, layoutOf(toFormat), count);
}

}  // namespace rastrum
