#include "raster/image_view.h"

#include <cmath>
#include <cstring>

#include "raster/blit.h"

namespace rastrum {
namespace {

// A model's colour textures all come this way, so each channel of each byte is worked out only once.
template <class Packed, Format kTo>
void convertSrgbRows(const ConstImageView& from, const ImageView& to, int sample) {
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
  for (int y = 0; y < to.size.y; ++y) {
    std::byte* next = to.at(0, y, sample);
    for (const Rgba8& pixel : std::span(reinterpret_cast<const Rgba8*>(from.at(0, y, sample)), to.size.x)) {
      const Packed packed = kCodes[0][pixel.r] | kCodes[1][pixel.g] | kCodes[2][pixel.b] | kCodes[3][pixel.a];
      std::memcpy(next, &packed, sizeof packed);
      next += sizeof packed;
    }
  }
}

void copySample(const ConstImageView& from, const ImageView& to, int sample) {
  if (from.format == Format::Srgb8Alpha8 && to.format == Format::Rgba15) {
    convertSrgbRows<uint64_t, Format::Rgba15>(from, to, sample);
  } else if (from.format == Format::Srgb8Alpha8 && to.format == Format::Rgb10Sqrt) {
    convertSrgbRows<uint32_t, Format::Rgb10Sqrt>(from, to, sample);
  } else {
    convertRows({from.at(0, 0, sample), from.rowPitch, layoutOf(from.format)},
                {to.at(0, 0, sample), to.rowPitch, layoutOf(to.format)}, to.size);
  }
}

}  // namespace

void convertPixels(const std::byte* from, const PixelLayout& source, std::byte* to,
                   const PixelLayout& destination, int count) {
  convertRows({from, 0, source}, {to, 0, destination}, {count, 1});
}

void copyPixels(const ConstImageView& from, const ImageView& to) {
  if (from.size != to.size || from.samples != to.samples)
    throw Error("cannot copy {}x{} pixels of {} samples to {}x{} of {}", from.size.x, from.size.y,
                from.samples, to.size.x, to.size.y, to.samples);
  if (layoutOf(from.format).isInteger() != layoutOf(to.format).isInteger())
    throw Error("cannot convert {} to {}: only one of them holds integers", name(from.format),
                name(to.format));
  for (int sample = 0; sample < to.samples; ++sample) copySample(from, to, sample);
}

}  // namespace rastrum
