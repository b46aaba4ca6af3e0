#include "raster/texture/any_format.h"

#include "raster/format/codec.h"
#include "raster/simd/half.h"
#include "raster/tile/depth_stencil.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

RASTRUM_INLINE Vec2 sharesOf(const Footprints& at) {
  return Vec2(toFloat(at.fractionX), toFloat(at.fractionY)) * (1.0F / (1 << kTexelFractionBits));
}

// The 16 bytes from the left texel of each footprint's lower row, or of its upper one.
RASTRUM_INLINE FourWords loadRow(const std::byte* texels, size_t bytes, const Footprints& at, uint32_t row) {
  return loadRecords([&](int lane) { return texels + (at.texel[lane] + row * at.pitch[lane]) * bytes; });
}

Vec4 filterAnyFormat(const Texture& texture, const Footprints& at) {
  const PixelLayout& layout = layoutOf(texture.format());
  const Vec2 share = sharesOf(at);
  Vec4 rows[2];
  for (int row = 0; row < 2; ++row) {
    const FourWords words = loadRow(texture.texels(), layout.bytes, at, row);
    const Vec4 right = layout.bytes <= 8
                           ? decode(layout, words, 1)
                           : decode(layout, loadRow(texture.texels() + layout.bytes, layout.bytes, at, row));
    rows[row] = weigh(decode(layout, words), right, share.x);
  }
  return weigh(rows[0], rows[1], share.y);
}

// A texel of four floats, or four halves once widened, fills a quad. So its channels are filtered together,
// and only the results are turned into lanes.
template <Format kFormat>
Vec4 filterFourFloats(const Texture& texture, const Footprints& at) {
  constexpr size_t kBytes = layoutOf(kFormat).bytes;
  const Vec2 share = sharesOf(at);
  Float filtered[4];
  RASTRUM_UNROLL(pixel, 4, {
    const auto texels = [&](uint32_t column, uint32_t row) RASTRUM_INLINE_LAMBDA {
      QuadSources from;
      RASTRUM_UNROLL(quad, kQuads, constexpr int kLane = 4 * quad + pixel;
                     from[quad] = texture.texels() +
                                  (size_t{at.texel[kLane] + row * at.pitch[kLane]} + column) * kBytes);
      return kFormat == Format::Rgba16f ? loadQuadsOfHalves(from) : loadQuads(from);
    };
    const Float across = quadLane<pixel>(share.x);
    filtered[pixel] = weigh(weigh(texels(0, 0), texels(1, 0), across),
                            weigh(texels(0, 1), texels(1, 1), across), quadLane<pixel>(share.y));
  });
  const FourWords channels = transposeQuads(filtered[0], filtered[1], filtered[2], filtered[3]);
  return {channels.word[0], channels.word[1], channels.word[2], channels.word[3]};
}

}  // namespace

Vec4 fetchTexels(const Texture& texture, const Lanes<uint32_t>& texels) {
  const PixelLayout& layout = layoutOf(texture.format());
  return decode(
      layout, loadRecords([&](int lane) { return texture.texels() + size_t{texels[lane]} * layout.bytes; }));
}

Vec4 filterTexels(const Texture& texture, const Footprints& at) {
  const auto inWords = [&]<class Texel>(Texel) RASTRUM_INLINE_LAMBDA {
    return toColor(bilinear<Levels::OfEachLane>(reinterpret_cast<const Texel*>(texture.texels()), at));
  };
  switch (texture.format()) {
    case Format::Rgba8: return inWords(Rgba8Texel());
    case Format::Rgba15: return inWords(Rgba15Texel());
    case Format::Rgb10Sqrt: return inWords(SqrtTexel());
    case Format::Rgba16f: return filterFourFloats<Format::Rgba16f>(texture, at);
    case Format::Rgba32f: return filterFourFloats<Format::Rgba32f>(texture, at);
    default: return filterAnyFormat(texture, at);
  }
}

Float filterComparisons(const Texture& depths, const Footprints& at, Compare compare,
                        const Float& reference) {
  const Comparison comparison(compare);
  const Int incoming = depthBits(saturate(reference));
  const Vec2 share = sharesOf(at);
  Float rows[2];
  RASTRUM_UNROLL(row, 2, {
    const FourWords stored = loadRow(depths.texels(), sizeof(float), at, row);
    const auto passes = [&](int column) RASTRUM_INLINE_LAMBDA {
      return select(comparison(incoming, depthBits(stored.word[column])), 1.0F, 0.0F);
    };
    rows[row] = mix(passes(0), passes(1), share.x);
  });
  return mix(rows[0], rows[1], share.y);
}

RASTRUM_WIDE_END
}  // namespace rastrum
