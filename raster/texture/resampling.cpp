// An image made from another of a different size: a mip level, or a blit that stretches.
//
// Each new texel is one sample of the source, taken at its own centre. For a mip level that is the mean of
// 2x2 texels where the size is even, and free of any shift where it is odd.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "raster/format/codec.h"
#include "raster/texture/any_format.h"
#include "raster/texture/derived.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

constexpr int kTexelOne = 1 << kTexelFractionBits;

using SixteenTexels = std::array<std::byte, sizeof(FourWords) + kPixelSlack>;

// Writes `count` texels, of which wordsAt(x) gives sixteen.
template <class WordsAt>
RASTRUM_INLINE void writeTexelRow(std::byte* to, int bytes, int count, const WordsAt& wordsAt) {
  for (int x = 0; x < count; x += kLanes, to += kLanes * bytes) {
    const FourWords words = wordsAt(x);
    // A store may spill past its sixteen texels, so the last ones go by way of a copy.
    const bool hasRoom =
        (count - x - kLanes) * bytes >= (std::has_single_bit(unsigned(bytes)) ? 0 : kPixelSlack);
    SixteenTexels spare;
    std::byte* const first = hasRoom ? to : spare.data();
    storePixels(first, bytes, words);
    if (!hasRoom) std::memcpy(to, first, size_t(std::min(count - x, kLanes)) * bytes);
  }
}

// Positions have kTexelFractionBits. Across and up, they count from the border's centre.
class RowResampler {
 public:
  template <class ColumnAt>
  RowResampler(const Texture& texture, int level, int width, const ColumnAt& columnAt)
      : texture_(texture), level_(texture.level(level)), width_(width) {
    for (int x = 0; x < (width + kLanes - 1) / kLanes * kLanes; ++x)
      columns_[x] = columnAt(std::min(x, width - 1));
  }

  void filter(int32_t y, int32_t layer, std::byte* to, Format format) const {
    const int32_t front = rowStart(y, layer), back = rowStart(y, layer + kTexelOne),
                  share = layer % kTexelOne;
    writeTexelRow(to, layoutOf(format).bytes, width_, [&](int x) RASTRUM_INLINE_LAMBDA {
      Footprints at;
      at.set(front, level_.pitch, load(&columns_[x]), y);
      Vec4 colors = filterTexels(texture_, at);
      if (share != 0) {
        at.set(back, level_.pitch, load(&columns_[x]), y);
        colors = mix(colors, filterTexels(texture_, at), float(share) / kTexelOne);
      }
      if (format == Format::Rgba8) return FourWords{intBitsToFloat(packRgba8(colors))};
      return encode(layoutOf(format), colors);
    });
  }

  // For positions on texels' centres. It keeps every bit.
  void copy(int32_t y, int32_t layer, std::byte* to) const {
    const int bytes = layoutOf(texture_.format()).bytes;
    const std::byte* const row = texture_.texels() + size_t(rowStart(y, layer)) * bytes;
    writeTexelRow(to, bytes, width_, [&](int x) RASTRUM_INLINE_LAMBDA {
      if (bytes == 4)
        return FourWords{
            gather(reinterpret_cast<const float*>(row), load(&columns_[x]) >> kTexelFractionBits)};
      return loadRecords([&](int lane) { return row + (columns_[x + lane] >> kTexelFractionBits) * bytes; });
    });
  }

 private:
  int32_t rowStart(int32_t y, int32_t layer) const {
    return int32_t(level_.start +
                   (int64_t{layer / kTexelOne} * (int(level_.height) + 2) + y / kTexelOne) * level_.pitch);
  }

  const Texture& texture_;
  const MipLevel& level_;
  int width_;
  std::array<int32_t, kMaxImageSide> columns_;
};

// Where the centre of texel `index` of `count` lies among `sourceCount` texels.
int32_t sourcePosition(int index, int count, int sourceCount) {
  constexpr int64_t kHalfTexel = kTexelOne / 2;
  return int32_t(((2 * index + 1) * kHalfTexel * sourceCount + count / 2) / count + kHalfTexel);
}

void downsampleRows(Texture& texture, int level, int layer, int firstRow, int endRow) {
  const ImageView to = texture.viewToDraw(level, layer);
  const glm::ivec2 from = texture.size(level - 1);
  // A 3D texture shrinks in depth too, and has no border that way.
  const int32_t depth =
      texture.type() == TextureType::ThreeD
          ? sourcePosition(layer, texture.layerCount(level), texture.layerCount(level - 1)) - kTexelOne
          : layer * kTexelOne;
  const RowResampler source(texture, level - 1, to.size.x,
                            [&](int x) { return sourcePosition(x, to.size.x, from.x); });
  for (int y = firstRow; y < endRow; ++y)
    source.filter(sourcePosition(y, to.size.y, from.y), depth, to.at(0, y), to.format);
}

int32_t stretchedPosition(const StretchSource& from, int axis, int pixel) {
  const double texels = from.start[axis] + pixel * from.step[axis];
  const double centred = from.filter == Filter::Nearest ? std::floor(texels) : texels - 0.5;
  return int32_t(
      std::rint((std::clamp<double>(centred, 0, from.texture.size(from.level)[axis] - 1) + 1) * kTexelOne));
}

void stretchAndConvert(const StretchSource& from, const PixelRows<std::byte>& to, int width, int firstRow,
                       int endRow) {
  // A row is made in the source's format, unless the result could hold more of what filtering gives.
  const bool needsFloats =
      from.filter == Filter::Linear &&
      (from.layout.encoding != to.layout.encoding || from.layout.channels[0] != to.layout.channels[0]);
  const Format format = needsFloats ? Format::Rgba32f : from.texture.format();
  PixelLayout layout = layoutOf(format);
  for (int channel = 0; channel < 4; ++channel)
    if (from.layout.channels[channel].bits == 0) layout.channels[channel] = {};
  const bool converts = layout != to.layout;
  LargeArray<std::byte> unconverted(converts ? size_t(width) * layout.bytes : 0);

  const RowResampler source(from.texture, from.level, width,
                            [&](int x) { return stretchedPosition(from, 0, x); });
  for (int y = firstRow; y < endRow; ++y) {
    std::byte *const result = to.first + y * to.pitch, *const row = converts ? unconverted.data() : result;
    if (from.filter == Filter::Linear) {
      source.filter(stretchedPosition(from, 1, y), from.layer * kTexelOne, row, format);
    } else {
      source.copy(stretchedPosition(from, 1, y), from.layer * kTexelOne, row);
    }
    if (converts) convertPixels(row, layout, result, to.layout, width);
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void downsample<kSimd>(Texture& texture, int level, int layer, int firstRow, int endRow) {
  downsampleRows(texture, level, layer, firstRow, endRow);
}

template <>
void stretchRows<kSimd>(const StretchSource& from, const PixelRows<std::byte>& to, int width, int firstRow,
                        int endRow) {
  stretchAndConvert(from, to, width, firstRow, endRow);
}

}  // namespace rastrum
