#include "raster/image_view.h"

#include <cmath>
#include <cstring>

#include "raster/format/conversion.h"

namespace rastrum {
namespace {

// A model's colour textures all come this way, so each channel of each byte is worked out only once.
template <class Packed, Format kTo>
void convertSrgbRow(const std::byte* from, std::byte* to, int count) {
  static const auto kCodes = [] {
    std::array<std::array<Packed, 256>, 4> codes{};
    for (int byte = 0; byte < 256; ++byte) {
      const double linear = srgbToLinear(uint8_t(byte));
      const auto color =
          Packed(std::lround(kTo == Format::Rgba15 ? linear * kUnorm15One : std::sqrt(linear) * kSqrtOne));
      const auto alpha = Packed(kTo == Format::Rgba15 ? byte * (kUnorm15One / 255) : byte / 128);
      for (int channel = 0; channel < 4; ++channel)
        codes[channel][byte] = (channel < 3 ? color : alpha) << layoutOf(kTo).channels[channel].offset;
    }
    return codes;
  }();
  for (const Rgba8& pixel : std::span(reinterpret_cast<const Rgba8*>(from), count)) {
    const Packed packed = kCodes[0][pixel.r] | kCodes[1][pixel.g] | kCodes[2][pixel.b] | kCodes[3][pixel.a];
    std::memcpy(to, &packed, sizeof packed);
    to += sizeof packed;
  }
}

void copyRow(const std::byte* from, Format fromFormat, std::byte* to, Format toFormat, int count) {
  if (fromFormat == Format::Srgb8Alpha8 && toFormat == Format::Rgba15) {
    convertSrgbRow<uint64_t, Format::Rgba15>(from, to, count);
  } else if (fromFormat == Format::Srgb8Alpha8 && toFormat == Format::Rgb10Sqrt) {
    convertSrgbRow<uint32_t, Format::Rgb10Sqrt>(from, to, count);
  } else {
    convertPixels(from, layoutOf(fromFormat), to, layoutOf(toFormat), count);
  }
}

}  // namespace

void convertPixels(const std::byte* from, const PixelLayout& source, std::byte* to,
                   const PixelLayout& destination, int count) {
  if (source == destination) {
    std::memcpy(to, from, size_t(count) * source.bytes);
    return;
  }
  static const Simd kBest = bestSimd();
  dispatch(kBest, [&]<Simd target>() { convertRow<target>(from, source, to, destination, count); });
}

void copyPixels(const ConstImageView& from, const ImageView& to) {
  if (from.size != to.size || from.samples != to.samples)
    throw Error("cannot copy {}x{} pixels of {} samples to {}x{} of {}", from.size.x, from.size.y,
                from.samples, to.size.x, to.size.y, to.samples);
  if (layoutOf(from.format).isInteger() != layoutOf(to.format).isInteger())
    throw Error("cannot convert {} to {}: only one of them holds integers", name(from.format),
                name(to.format));
  for (int sample = 0; sample < to.samples; ++sample)
    for (int y = 0; y < to.size.y; ++y)
      copyRow(from.at(0, y, sample), from.format, to.at(0, y, sample), to.format, to.size.x);
}

}  // namespace rastrum
