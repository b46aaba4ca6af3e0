// Mip generation. Each new texel is one linear sample of the level before, taken at its own centre: the mean
// of 2x2 texels where the size is even, and free of any shift where it is odd.
#include <algorithm>
#include <cstring>

#include "raster/format/codec.h"
#include "raster/texture/any_format.h"
#include "raster/texture/derived.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

constexpr int kTexelFraction = (1 << kTexelFractionBits) - 1;

// Where the centre of texel `index` of `count` lies among `sourceCount` texels, counted from the border's
// centre.
int32_t sourcePosition(int index, int count, int sourceCount) {
  constexpr int64_t kHalfTexel = 1 << (kTexelFractionBits - 1);
  return int32_t(((2 * index + 1) * kHalfTexel * sourceCount + count / 2) / count + kHalfTexel);
}

using SixteenTexels = std::array<std::byte, sizeof(FourWords) + kPixelSlack>;

RASTRUM_INLINE void storeColors(SixteenTexels& to, Format format, const Vec4& colors) {
  if (format == Format::Rgba8) return store(reinterpret_cast<int32_t*>(to.data()), packRgba8(colors));
  const PixelLayout& layout = layoutOf(format);
  const FourWords words = encode(layout, colors);
  if (layout.bytes == 4) return store(reinterpret_cast<float*>(to.data()), words.word[0]);
  storePixels([&](int lane) { return &to[lane * layout.bytes]; }, words);
}

void downsampleRows(Texture& texture, int level, int layer, int firstRow, int endRow) {
  const ImageView to = texture.viewToDraw(level, layer);
  const glm::ivec2 sourceSize = texture.size(level - 1);
  const MipLevel& source = texture.level(level - 1);
  const int layerPitch = source.pitch * (sourceSize.y + 2), bytes = layoutOf(to.format).bytes;

  // A 3D texture shrinks in depth too, and has no border that way.
  const int32_t depth =
      texture.type() == TextureType::ThreeD
          ? sourcePosition(layer, texture.layerCount(level), texture.layerCount(level - 1)) -
                (1 << kTexelFractionBits)
          : layer << kTexelFractionBits;

  std::array<int32_t, kMaxImageSide / 2> columns;
  for (int x = 0; x < (to.size.x + kLanes - 1) / kLanes * kLanes; ++x)
    columns[x] = sourcePosition(std::min(x, to.size.x - 1), to.size.x, sourceSize.x);

  for (int y = firstRow; y < endRow; ++y) {
    const int32_t sourceY = sourcePosition(y, to.size.y, sourceSize.y);
    const int32_t rowStart = source.start + (depth >> kTexelFractionBits) * layerPitch +
                             (sourceY >> kTexelFractionBits) * source.pitch;
    for (int x = 0; x < to.size.x; x += kLanes) {
      Footprints at;
      at.set(rowStart, source.pitch, load(&columns[x]), sourceY);
      Vec4 colors = filterTexels(texture, at);
      if ((depth & kTexelFraction) != 0) {
        at.set(rowStart + layerPitch, source.pitch, load(&columns[x]), sourceY);
        colors = mix(colors, filterTexels(texture, at), float(depth & kTexelFraction) / (kTexelFraction + 1));
      }
      SixteenTexels texels;
      storeColors(texels, to.format, colors);
      std::memcpy(to.at(x, y), texels.data(), size_t(std::min(to.size.x - x, kLanes)) * bytes);
    }
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void downsample<kSimd>(Texture& texture, int level, int layer, int firstRow, int endRow) {
  downsampleRows(texture, level, layer, firstRow, endRow);
}

}  // namespace rastrum
