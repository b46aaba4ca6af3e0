// The decoder of ETC2 and EAC. What a block's texels have in common is worked out once.
#include <algorithm>
#include <glm/common.hpp>

#include "gl/images/blocks.h"
#include "raster/simd/int_vectors.h"
#include "raster/simd/quads.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using gl::EtcFormat;

// The 64 bits of a block, of which the first byte has the highest.
class BlockBits {
 public:
  explicit BlockBits(const std::byte* bytes) {
    std::memcpy(&word_, bytes, sizeof word_);
    word_ = __builtin_bswap64(word_);
  }

  // From bit `high` down to bit `low`.
  int operator()(int high, int low) const { return int(word_ << (63 - high) >> (63 - high + low)); }
  int operator()(int bit) const { return (*this)(bit, bit); }
  int signedField(int high, int low) const { return int(int64_t(word_ << (63 - high)) >> (63 - high + low)); }

 private:
  uint64_t word_ = 0;
};

// The lanes run along rows, but a block numbers its texels down columns.
RASTRUM_INLINE Int texelX() { return laneNumber() & 3; }
RASTRUM_INLINE Int texelY() { return laneNumber() >> 2; }
RASTRUM_INLINE Int texelNumber() { return texelX() << 2 | texelY(); }

int widen(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }
glm::ivec3 widen(glm::ivec3 color, int bits) { return color << (8 - bits) | color >> (2 * bits - 8); }

// Each texel's two bits.
struct Selectors {
  RASTRUM_INLINE explicit Selectors(const BlockBits& bits)
      : high((Int(bits(31, 16)) >> texelNumber() & 1) != 0),
        low((Int(bits(15, 0)) >> texelNumber() & 1) != 0) {}

  Mask high, low;
};

// One of two base colours for each texel, made lighter or darker.
RASTRUM_INLINE IVec3 modulate(const Mask& isSecond, glm::ivec3 first, glm::ivec3 second, const Int& change) {
  RASTRUM_COMPONENTWISE(IVec3, i, select(isSecond, Int(second[i]), Int(first[i])) + change);
}

// The individual and differential modes: each half of the block has a base colour and a table.
RASTRUM_INLINE IVec3 decodeHalves(const BlockBits& bits, glm::ivec3 first, glm::ivec3 second, bool isOpaque) {
  static constexpr int kSmall[] = {2, 5, 9, 13, 18, 24, 33, 47}, kLarge[] = {8, 17, 29, 42, 60, 80, 106, 183};
  const Selectors selectors(bits);
  const Mask isSecond = (bits(32) != 0 ? texelY() : texelX()) > 1;
  const auto fromTable = [&](const int* table) RASTRUM_INLINE_LAMBDA {
    return select(isSecond, Int(table[bits(36, 34)]), Int(table[bits(39, 37)]));
  };
  const Int size = select(selectors.low, fromTable(kLarge), isOpaque ? fromTable(kSmall) : Int(0));
  return modulate(isSecond, first, second, select(selectors.high, -size, size));
}

constexpr int kDistances[] = {3, 6, 11, 16, 23, 32, 41, 64};

// One colour alone, and three around another.
RASTRUM_INLINE IVec3 decodeT(const BlockBits& bits) {
  const glm::ivec3 first(bits(60, 59) << 2 | bits(57, 56), bits(55, 52), bits(51, 48)),
      second(bits(47, 44), bits(43, 40), bits(39, 36));
  const Int distance = kDistances[bits(35, 34) << 1 | bits(32)];
  const Selectors selectors(bits);
  return modulate(selectors.high | selectors.low, widen(first, 4), widen(second, 4),
                  zeroUnless(selectors.low, select(selectors.high, -distance, distance)));
}

// Two colours on either side of each of two. Their order gives the distance's last bit.
RASTRUM_INLINE IVec3 decodeH(const BlockBits& bits) {
  const glm::ivec3 first(bits(62, 59), bits(58, 56) << 1 | bits(52), bits(51) << 3 | bits(49, 47)),
      second(bits(46, 43), bits(42, 39), bits(38, 35));
  const bool isDescending = (first.r << 8 | first.g << 4 | first.b) >= bits(46, 35);
  const Int distance = kDistances[bits(34) << 2 | bits(32) << 1 | int(isDescending)];
  const Selectors selectors(bits);
  return modulate(selectors.high, widen(first, 4), widen(second, 4),
                  select(selectors.low, -distance, distance));
}

// A gradient, given by its colours at the origin, four texels across, and four texels up.
RASTRUM_INLINE IVec3 decodePlanar(const BlockBits& bits) {
  const auto color = [](int red, int green, int blue) {
    return glm::ivec3(widen(red, 6), widen(green, 7), widen(blue, 6));
  };
  const glm::ivec3 origin = color(bits(62, 57), bits(56) << 6 | bits(54, 49),
                                  bits(48) << 5 | bits(44, 43) << 3 | bits(41, 39)),
                   across = color(bits(38, 34) << 1 | bits(32), bits(31, 25), bits(24, 19)) - origin,
                   up = color(bits(18, 13), bits(12, 6), bits(5, 0)) - origin;
  RASTRUM_COMPONENTWISE(IVec3, i, (texelX() * across[i] + texelY() * up[i] + (4 * origin[i] + 2)) >> 2);
}

RASTRUM_INLINE Int packOpaque(const IVec3& color) {
  return clamp(color.x, 0, 255) | clamp(color.y, 0, 255) << 8 | clamp(color.z, 0, 255) << 16 |
         Int(0xff000000);
}

// With punch-through alpha, the bit that would choose the individual mode says that the block has holes.
RASTRUM_INLINE Int decodeColors(const BlockBits& bits, bool punchesThrough) {
  const bool isOpaque = !punchesThrough || bits(33) != 0;
  if (!punchesThrough && bits(33) == 0)
    return packOpaque(decodeHalves(bits, widen({bits(63, 60), bits(55, 52), bits(47, 44)}, 4),
                                   widen({bits(59, 56), bits(51, 48), bits(43, 40)}, 4), true));

  // A difference that takes a channel out of its range chooses one of ETC2's own modes.
  const glm::ivec3 first(bits(63, 59), bits(55, 51), bits(47, 43)),
      second =
          first + glm::ivec3(bits.signedField(58, 56), bits.signedField(50, 48), bits.signedField(42, 40));
  const auto overflows = [](int channel) { return channel < 0 || channel > 31; };
  Int colors;
  if (overflows(second.r))
    colors = packOpaque(decodeT(bits));
  else if (overflows(second.g))
    colors = packOpaque(decodeH(bits));
  else if (overflows(second.b))
    return packOpaque(decodePlanar(bits));
  else
    colors = packOpaque(decodeHalves(bits, widen(first, 5), widen(second, 5), isOpaque));
  if (isOpaque) return colors;
  const Selectors selectors(bits);
  return zeroUnless(!butNot(selectors.high, selectors.low), colors);
}

// EAC: each texel's three bits choose from one of 16 tables. The second four of a table mirror the first.
RASTRUM_INLINE Int eacModifiers(const BlockBits& bits) {
  // One hexadecimal digit for each of the second four, from the right.
  static constexpr int kTables[] = {0xe852, 0xc962, 0xc741, 0xc531, 0xb752, 0xa862, 0xa763, 0xa742,
                                    0x9751, 0x9741, 0x9731, 0x9641, 0x9632, 0x9210, 0x8753, 0x8642};
  const Int selector =
      select(texelX() < 2, Int(bits(47, 24)), Int(bits(23, 0))) >> (21 - (texelNumber() & 7) * 3);
  const Int positive = Int(kTables[bits(51, 48)]) >> ((selector & 3) << 2) & 15;
  return select((selector & 4) != 0, positive, ~positive);
}

RASTRUM_INLINE Int decodeAlpha(const BlockBits& bits) {
  return clamp(eacModifiers(bits) * bits(55, 52) + bits(63, 56), 0, 255);
}

RASTRUM_INLINE Float decodeElevenBits(const BlockBits& bits, bool isSigned) {
  const Int change = eacModifiers(bits) * std::max(8 * bits(55, 52), 1);
  if (isSigned)
    return toFloat(clamp(change + 8 * std::max(bits.signedField(63, 56), -127), -1023, 1023)) / 1023;
  return toFloat(clamp(change + (8 * bits(63, 56) + 4), 0, 2047)) / 2047;
}

RASTRUM_INLINE void decodeBlock(EtcFormat format, const std::byte* block, std::byte* to, ptrdiff_t pitch) {
  const auto storeRows = [&](int offset, const Float& rows)
                             RASTRUM_INLINE_LAMBDA { storeBlockRows(to + offset, pitch, rows); };
  const BlockBits first(block);
  const bool isSigned = format == EtcFormat::SignedR11 || format == EtcFormat::SignedRg11;
  switch (format) {
    case EtcFormat::Rgb8:
    case EtcFormat::Rgb8A1:
      return storeRows(0, intBitsToFloat(decodeColors(first, format == EtcFormat::Rgb8A1)));
    case EtcFormat::Rgba8:
      return storeRows(0, intBitsToFloat((decodeColors(BlockBits(block + 8), false) & 0xffffff) |
                                         decodeAlpha(first) << 24));
    case EtcFormat::R11:
    case EtcFormat::SignedR11: return storeRows(0, decodeElevenBits(first, isSigned));
    case EtcFormat::Rg11:
    case EtcFormat::SignedRg11:
      const Float red = decodeElevenBits(first, isSigned),
                  green = decodeElevenBits(BlockBits(block + 8), isSigned);
      storeRows(0, interleave<uint32_t, false>(red, green));
      storeRows(2 * sizeof(glm::vec2), interleave<uint32_t, true>(red, green));
  }
}

void decodeBlocks(EtcFormat format, const std::byte* blocks, const ImageView& to) {
  forEachBlock(blocks, gl::blockBytes(format), to,
               [&](const std::byte* block, std::byte* texels, ptrdiff_t pitch)
                   RASTRUM_INLINE_LAMBDA { decodeBlock(format, block, texels, pitch); });
}

}  // namespace
RASTRUM_WIDE_END

template <>
void gl::decodeEtc<kSimd>(EtcFormat format, const std::byte* blocks, const ImageView& to) {
  decodeBlocks(format, blocks, to);
}

}  // namespace rastrum
