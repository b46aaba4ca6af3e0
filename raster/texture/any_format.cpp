#include "raster/texture/any_format.h"

#include "raster/format/codec.h"
#include "raster/format/decoding.h"
#include "raster/tile/depth_stencil.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

struct AnyDecoder {
  const PixelLayout& layout;
  RASTRUM_INLINE Vec4 operator()(const FourWords& words, int pixel) const {
    return decode(layout, words, pixel);
  }
};

// The same for a format that is common enough to have the code compiled for it alone.
template <Format kFormat>
struct DecoderOf {
  static constexpr PixelLayout layout = layoutOf(kFormat);
  RASTRUM_INLINE Vec4 operator()(const FourWords& words, int pixel) const {
    return decodeInline(layout, words, pixel);
  }
};

// Returns visit(decoder).
template <class Visit>
RASTRUM_INLINE Vec4 withDecoder(Format format, const Visit& visit) {
  using enum Format;
  switch (format) {
    case Srgb8Alpha8: return visit(DecoderOf<Srgb8Alpha8>());
    case R8: return visit(DecoderOf<R8>());
    case R16: return visit(DecoderOf<R16>());
    case Rgb10A2: return visit(DecoderOf<Rgb10A2>());
    case R16f: return visit(DecoderOf<R16f>());
    case Rg16f: return visit(DecoderOf<Rg16f>());
    case R32f: return visit(DecoderOf<R32f>());
    case Rg32f: return visit(DecoderOf<Rg32f>());
    case Rgb32f: return visit(DecoderOf<Rgb32f>());
    case R11fG11fB10f: return visit(DecoderOf<R11fG11fB10f>());
    default: return visit(AnyDecoder{layoutOf(format)});
  }
}

template <class Decoder>
[[gnu::noinline]] Vec4 fetchWith(Decoder decoder, const std::byte* texels, const Lanes<uint32_t>& index) {
  return decoder(loadRecords([&](int lane) RASTRUM_INLINE_LAMBDA {
                   return texels + size_t{index[lane]} * decoder.layout.bytes;
                 }),
                 0);
}

RASTRUM_INLINE Vec2 sharesOf(const Footprints& at) {
  return Vec2(toFloat(at.fractionX), toFloat(at.fractionY)) * (1.0F / (1 << kTexelFractionBits));
}

// The 16 bytes from the left texel of each footprint's lower row, or of its upper one.
RASTRUM_INLINE FourWords loadRow(const std::byte* texels, size_t bytes, const Footprints& at, uint32_t row) {
  return loadRecords([&](int lane) RASTRUM_INLINE_LAMBDA {
    return texels + (at.texel[lane] + row * at.pitch[lane]) * bytes;
  });
}

template <class Decoder>
[[gnu::noinline]] Vec4 filterWith(Decoder decoder, const std::byte* texels, const Footprints& at) {
  const int bytes = decoder.layout.bytes;
  const auto between = [&](const Vec4& a, const Vec4& b, const Float& share) RASTRUM_INLINE_LAMBDA {
    RASTRUM_COMPONENTWISE(Vec4, i,
                          decoder.layout.channels[i].bits == 0
                              ? component<i>(a)
                              : weigh(component<i>(a), component<i>(b), share));
  };
  const Vec2 share = sharesOf(at);
  const auto inRow = [&](uint32_t row) RASTRUM_INLINE_LAMBDA {
    const FourWords words = loadRow(texels, bytes, at, row);
    const Vec4 right = bytes <= 8 ? decoder(words, 1) : decoder(loadRow(texels + bytes, bytes, at, row), 0);
    return between(decoder(words, 0), right, share.x);
  };
  return between(inRow(0), inRow(1), share.y);
}

// A texel of four floats, or four halves once widened, fills a quad. So its channels are filtered together,
// and only the results are turned into lanes.
template <Format kFormat>
[[gnu::noinline]] Vec4 filterFourFloats(const std::byte* texels, const Footprints& at) {
  constexpr size_t kBytes = layoutOf(kFormat).bytes;
  const Vec2 share = sharesOf(at);
  Float filtered[4];
  RASTRUM_UNROLL(pixel, 4, {
    const auto corner = [&](uint32_t column, uint32_t row) RASTRUM_INLINE_LAMBDA {
      QuadSources from;
      RASTRUM_UNROLL(
          quad, kQuads, constexpr int kLane = 4 * quad + pixel;
          from[quad] = texels + (size_t{at.texel[kLane] + row * at.pitch[kLane]} + column) * kBytes);
      return kFormat == Format::Rgba16f ? loadQuadsOfHalves(from) : loadQuads(from);
    };
    const Float across = quadLane<pixel>(share.x);
    filtered[pixel] = weigh(weigh(corner(0, 0), corner(1, 0), across),
                            weigh(corner(0, 1), corner(1, 1), across), quadLane<pixel>(share.y));
  });
  const FourWords channels = transposeQuads(filtered[0], filtered[1], filtered[2], filtered[3]);
  return {channels.word[0], channels.word[1], channels.word[2], channels.word[3]};
}

template <class Texel>
[[gnu::noinline]] Vec4 filterInWords(const std::byte* texels, const Footprints& at) {
  return toColor(bilinear<Levels::OfEachLane>(reinterpret_cast<const Texel*>(texels), at));
}

struct DepthComparison {
  // A reference beyond either end is just beyond it, where the comparison of bits still holds.
  RASTRUM_INLINE DepthComparison(Compare compare, const Float& reference)
      : comparison(compare),
        incoming(floatBitsToInt(saturate(reference)) + zeroUnless(reference > 1, 1) -
                 zeroUnless(reference < 0, 1)) {}

  RASTRUM_INLINE Float operator()(const Float& stored) const {
    return select(comparison(incoming, floatBitsToInt(saturate(stored))), 1.0F, 0.0F);
  }

  Comparison comparison;
  Int incoming;
};

// So it is under Filter::Nearest, and where a texture is drawn at its own size.
RASTRUM_INLINE bool isOnCentres(const Footprints& at) { return all((at.fractionX | at.fractionY) == 0); }

}  // namespace

Vec4 fetchTexels(const Texture& texture, const Lanes<uint32_t>& index) {
  using enum Format;
  const std::byte* const texels = texture.texels();
  const auto fetch = [&](auto decoder) RASTRUM_INLINE_LAMBDA { return fetchWith(decoder, texels, index); };
  switch (texture.format()) {
    case Rgba8: return fetch(DecoderOf<Rgba8>());
    case Rgba16f: return fetch(DecoderOf<Rgba16f>());
    case Rgba32f: return fetch(DecoderOf<Rgba32f>());
    default: return withDecoder(texture.format(), fetch);
  }
}

Vec4 filterTexels(const Texture& texture, const Footprints& at) {
  using enum Format;
  const std::byte* const texels = texture.texels();
  if (texture.format() == Rgba8) return filterInWords<Rgba8Texel>(texels, at);
  if (texture.format() == Rgba15) return filterInWords<Rgba15Texel>(texels, at);
  if (texture.format() == Rgb10Sqrt) return filterInWords<SqrtTexel>(texels, at);
  if (isOnCentres(at)) return fetchTexels(texture, at.texel);
  if (texture.format() == Rgba16f) return filterFourFloats<Rgba16f>(texels, at);
  if (texture.format() == Rgba32f) return filterFourFloats<Rgba32f>(texels, at);
  return withDecoder(texture.format(),
                     [&](auto decoder) RASTRUM_INLINE_LAMBDA { return filterWith(decoder, texels, at); });
}

Float compareDepths(Compare compare, const Float& reference, const Float& stored) {
  return DepthComparison(compare, reference)(stored);
}

Vec4 filterComparisons(const Texture& depths, const Footprints& at, Compare compare, const Float& reference) {
  const DepthComparison passes(compare, reference);
  const FourWords lower = loadRow(depths.texels(), sizeof(float), at, 0);
  if (isOnCentres(at)) return Vec4(passes(lower.word[0]));
  const FourWords upper = loadRow(depths.texels(), sizeof(float), at, 1);
  const Vec2 share = sharesOf(at);
  return Vec4(mix(mix(passes(lower.word[0]), passes(lower.word[1]), share.x),
                  mix(passes(upper.word[0]), passes(upper.word[1]), share.x), share.y));
}

RASTRUM_WIDE_END
}  // namespace rastrum
