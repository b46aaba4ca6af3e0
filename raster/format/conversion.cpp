#include "raster/format/conversion.h"

#include <algorithm>

#include "raster/format/codec.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

void convertPixels(const std::byte* from, const PixelLayout& source, std::byte* to, const PixelLayout& destination, int count) {
  std::array<std::byte, sizeof(FourWords) + kPixelSlack> buffer{};
  for (int done = 0; done < count; done += kLanes) {
    const size_t pixels = std::min(count - done, kLanes);
    std::memcpy(buffer.data(), from + done * source.bytes, pixels * source.bytes);
    storePixels([&](int lane) { return &buffer[lane * destination.bytes]; },
                encode(destination, decode(source, loadPixels(buffer.data(), source.bytes))));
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
