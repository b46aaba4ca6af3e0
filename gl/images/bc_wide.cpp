// The decoder of S3TC and RGTC. A block has two end points, and each texel chooses a place between them.
#include <algorithm>

#include "gl/images/blocks.h"
#include "raster/simd/int_vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using gl::BcFormat;

uint64_t bcWord(const std::byte* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Each texel's few bits, the first texel's lowest.
RASTRUM_INLINE Int bcFields(uint64_t word, int bits) {
  const Int halves = select(laneNumber() < 8, Int(int32_t(word)), Int(int32_t(word >> 8 * bits)));
  return halves >> (laneNumber() & 7) * bits & ((1 << bits) - 1);
}

// In DXT1, end points in rising order leave one colour between them, and a code for black that is
// transparent.
RASTRUM_INLINE Int bcColors(uint64_t word, bool isDxt1) {
  const int first = int(word & 0xffff), second = int(word >> 16 & 0xffff);
  const glm::ivec3 a = gl::widen565(first), b = gl::widen565(second);
  const auto opaque = [](glm::ivec3 color) RASTRUM_INLINE_LAMBDA {
    return Int(color.r | color.g << 8 | color.b << 16 | ~0xffffff);
  };
  const bool hasFour = !isDxt1 || first > second;
  const Int code = bcFields(word >> 32, 2);
  const Int ends = select(code == 0, opaque(a), opaque(b));
  const Int between = select(code == 2, opaque(hasFour ? (2 * a + b + 1) / 3 : (a + b + 1) / 2),
                             hasFour ? opaque((a + 2 * b + 1) / 3) : Int(0));
  return select(code < 2, ends, between);
}

// End points in rising order leave four values between them instead of six, and codes for the two extremes.
RASTRUM_INLINE Int bcChannel(uint64_t word, bool isSigned) {
  const int first = isSigned ? int8_t(word) : uint8_t(word),
            second = isSigned ? int8_t(word >> 8) : uint8_t(word >> 8);
  const int steps = first > second ? 7 : 5, lowest = isSigned ? -127 : 0, highest = isSigned ? 127 : 255;
  const int a = std::max(first, lowest), b = std::max(second, lowest);
  const Int code = bcFields(word >> 16, 3), step = select(code == 1, Int(steps), max(code - 1, 0));
  const Int between = roundToInt(toFloat(step) * (float(b - a) / float(steps)) + float(a));
  return select(code > steps, select(code == 6, Int(lowest), Int(highest)), between) & 0xff;
}

RASTRUM_INLINE Int bcTexels(BcFormat format, const std::byte* block) {
  const uint64_t first = bcWord(block);
  switch (format) {
    case BcFormat::Dxt1:
    case BcFormat::Dxt1Alpha: return bcColors(first, true);
    case BcFormat::Dxt3:
      return (bcColors(bcWord(block + 8), false) & 0xffffff) | (bcFields(first, 4) * 17) << 24;
    case BcFormat::Dxt5:
      return (bcColors(bcWord(block + 8), false) & 0xffffff) | bcChannel(first, false) << 24;
    case BcFormat::Red:
    case BcFormat::SignedRed: return bcChannel(first, isSigned(format));
    default: return bcChannel(first, isSigned(format)) | bcChannel(bcWord(block + 8), isSigned(format)) << 8;
  }
}

void decodeBcBlocks(BcFormat format, const std::byte* blocks, const ImageView& to) {
  forEachBlock(blocks, gl::blockBytes(format), to,
               [&](const std::byte* block, std::byte* texels, ptrdiff_t pitch) RASTRUM_INLINE_LAMBDA {
                 storeBlockRows(texels, pitch, intBitsToFloat(bcTexels(format, block)));
               });
}

}  // namespace
RASTRUM_WIDE_END

template <>
void gl::decodeBc<kSimd>(BcFormat format, const std::byte* blocks, const ImageView& to) {
  decodeBcBlocks(format, blocks, to);
}

}  // namespace rastrum
