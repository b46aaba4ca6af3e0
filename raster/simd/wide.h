// Float, Int and Mask: 16 values that compute like one.
// Every operation gives the same bits on every target, so nothing here fuses or approximates.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "raster/simd/lanes.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

namespace hn = hwy::HWY_NAMESPACE;

// A wide value is made of this many registers.
constexpr int kPartLanes = HWY_LANES(float);
constexpr int kParts = kLanes / kPartLanes;

constexpr hn::ScalableTag<float> kFloatTag;
constexpr hn::ScalableTag<int32_t> kIntTag;
constexpr hn::ScalableTag<uint32_t> kUintTag;
using FloatPart = hn::Vec<hn::ScalableTag<float>>;
using IntPart = hn::Vec<hn::ScalableTag<int32_t>>;

// The body of a function whose result is an expression for each `index` of its parts.
#define RASTRUM_PARTWISE(Result, index, ...)                      \
  Result result;                                                  \
  RASTRUM_UNROLL(index, kParts, result.part[index] = __VA_ARGS__) \
  return result

// The parts are `mutable` only because GCC 12 keeps a const struct in memory, and copies it there in halves.
struct Mask {
  using Lane = bool;
  using Component = Mask;
  static constexpr int kComponents = 1;
  mutable hn::Mask<hn::ScalableTag<float>> part[kParts];

  Mask() = default;
  RASTRUM_INLINE explicit Mask(bool value) {
    RASTRUM_UNROLL(i, kParts, part[i] = hn::FirstN(kFloatTag, value ? kPartLanes : 0));
  }
};

struct alignas(64) Float {
  using Lane = float;
  using Component = Float;
  static constexpr int kComponents = 1;
  mutable FloatPart part[kParts];

  Float() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  RASTRUM_INLINE Float(Number value) {
    RASTRUM_UNROLL(i, kParts, part[i] = hn::Set(kFloatTag, float(value)));
  }
};

// 32-bit integers that wrap around.
struct alignas(64) Int {
  using Lane = int32_t;
  using Component = Int;
  static constexpr int kComponents = 1;
  mutable IntPart part[kParts];

  Int() = default;
  template <std::integral Number>
  RASTRUM_INLINE Int(Number value) {
    RASTRUM_UNROLL(i, kParts, part[i] = hn::Set(kIntTag, int32_t(value)));
  }
};

// Memory

RASTRUM_INLINE Float load(const float* from) {
  RASTRUM_PARTWISE(Float, i, hn::LoadU(kFloatTag, from + i * kPartLanes));
}
RASTRUM_INLINE Int load(const int32_t* from) {
  RASTRUM_PARTWISE(Int, i, hn::LoadU(kIntTag, from + i * kPartLanes));
}
RASTRUM_INLINE Float load(const FloatLanes& from) { return load(from.data()); }
RASTRUM_INLINE Int load(const IntLanes& from) { return load(from.data()); }

// Sixteen packed vectors of two or three floats, each component into its own lanes.
template <int kComponents>
RASTRUM_INLINE void deinterleave(const float* from, FloatLanes* to) {
  RASTRUM_UNROLL(i, kParts, {
    FloatPart x, y, z;
    if constexpr (kComponents == 2) {
      hn::LoadInterleaved2(kFloatTag, from + 2 * i * kPartLanes, x, y);
    } else {
      hn::LoadInterleaved3(kFloatTag, from + 3 * i * kPartLanes, x, y, z);
      hn::StoreU(z, kFloatTag, &to[2][i * kPartLanes]);
    }
    hn::StoreU(x, kFloatTag, &to[0][i * kPartLanes]);
    hn::StoreU(y, kFloatTag, &to[1][i * kPartLanes]);
  });
}

// For lanes whose last eight repeat the first eight. Then so does all that is computed from them, just once.
template <class Number>
RASTRUM_INLINE auto loadSameHalves(const Lanes<Number>& from) {
  auto result = load(from);
  RASTRUM_UNROLL(i, kParts, result.part[i] = result.part[i % (kParts / 2 + kParts % 2)]);
  return result;
}

RASTRUM_INLINE void store(float* to, const Float& a) {
  RASTRUM_UNROLL(i, kParts, hn::StoreU(a.part[i], kFloatTag, to + i * kPartLanes));
}
RASTRUM_INLINE
void store(int32_t* to, const Int& a) {
  RASTRUM_UNROLL(i, kParts, hn::StoreU(a.part[i], kIntTag, to + i * kPartLanes));
}
RASTRUM_INLINE
void store(FloatLanes& to, const Float& a) { store(to.data(), a); }
RASTRUM_INLINE void store(IntLanes& to, const Int& a) { store(to.data(), a); }

// Past the caches, to a whole cache line. Other threads see it after this one's next atomic
// read-modify-write, with which every loop of a ThreadPool ends.
RASTRUM_INLINE void stream(int32_t* to, const Int& a) {
  RASTRUM_UNROLL(i, kParts, hn::Stream(a.part[i], kIntTag, to + i * kPartLanes));
}

RASTRUM_INLINE FloatLanes lanes(const Float& a) {
  FloatLanes values;
  store(values, a);
  return values;
}
RASTRUM_INLINE IntLanes lanes(const Int& a) {
  IntLanes values;
  store(values, a);
  return values;
}

RASTRUM_INLINE int32_t firstLane(const Int& a) { return hn::GetLane(a.part[0]); }

// 0 to 15.
RASTRUM_INLINE Int laneNumber() {
  static constexpr IntLanes kNumbers{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
  return load(kNumbers);
}

RASTRUM_INLINE FloatPart gatherPart(const float* table, IntPart index) {
#if HWY_TARGET == HWY_AVX2
  // QEMU 7 ignores the indices if they are in register 4.
  FloatPart result = hn::Zero(kFloatTag);
  IntPart wanted = hn::Set(kIntTag, -1);
  asm("vgatherdps %1, (%2,%3,4), %0"
      : "+&x"(result.raw), "+&x"(wanted.raw)
      : "r"(table), "x"(index.raw)
      : "xmm4", "memory");
  return result;
#else
  return hn::GatherIndex(kFloatTag, table, index);
#endif
}

// table[index], for indices that are known to be in range.
RASTRUM_INLINE Float gather(const float* table, const Int& index) {
  RASTRUM_PARTWISE(Float, i, gatherPart(table, index.part[i]));
}

// Arithmetic

#define RASTRUM_BINARY(Type, name, operation)                   \
  RASTRUM_INLINE Type name(const Type& a, const Type& b) {      \
    RASTRUM_PARTWISE(Type, i, operation(a.part[i], b.part[i])); \
  }

RASTRUM_BINARY(Float, operator+, hn::Add)
RASTRUM_BINARY(Float, operator-, hn::Sub)
RASTRUM_BINARY(Float, operator*, hn::Mul)
RASTRUM_BINARY(Float, operator/, hn::Div)
RASTRUM_BINARY(Int, operator+, hn::Add)
RASTRUM_BINARY(Int, operator-, hn::Sub)
RASTRUM_BINARY(Int, operator*, hn::Mul)
RASTRUM_BINARY(Int, operator&, hn::And)
RASTRUM_BINARY(Int, operator|, hn::Or)
RASTRUM_BINARY(Int, operator^, hn::Xor)
RASTRUM_BINARY(Int, min, hn::Min)
RASTRUM_BINARY(Int, max, hn::Max)
RASTRUM_BINARY(Mask, operator&, hn::And)
RASTRUM_BINARY(Mask, operator|, hn::Or)
RASTRUM_BINARY(Mask, operator^, hn::Xor)

RASTRUM_INLINE Float operator-(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Neg(a.part[i])); }
RASTRUM_INLINE Int operator-(const Int& a) { return 0 - a; }
RASTRUM_INLINE Int operator~(const Int& a) { return a ^ -1; }
RASTRUM_INLINE Mask operator!(const Mask& a) { RASTRUM_PARTWISE(Mask, i, hn::Not(a.part[i])); }
// a & !b in one instruction.
RASTRUM_INLINE Mask butNot(const Mask& a, const Mask& b) {
  RASTRUM_PARTWISE(Mask, i, hn::AndNot(b.part[i], a.part[i]));
}

RASTRUM_INLINE Int operator<<(const Int& a, int bits) {
  RASTRUM_PARTWISE(Int, i, hn::ShiftLeftSame(a.part[i], bits));
}
// Keeps the sign, and so rounds down.
RASTRUM_INLINE Int operator>>(const Int& a, int bits) {
  RASTRUM_PARTWISE(Int, i, hn::ShiftRightSame(a.part[i], bits));
}

RASTRUM_INLINE Int shiftInZeros(const Int& a, int bits) {
  RASTRUM_PARTWISE(Int, i, hn::BitCast(kIntTag, hn::ShiftRightSame(hn::BitCast(kUintTag, a.part[i]), bits)));
}

RASTRUM_INLINE Float abs(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Abs(a.part[i])); }
RASTRUM_INLINE Int abs(const Int& a) { RASTRUM_PARTWISE(Int, i, hn::Abs(a.part[i])); }
RASTRUM_INLINE Float sqrt(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Sqrt(a.part[i])); }
RASTRUM_INLINE Float floor(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Floor(a.part[i])); }
RASTRUM_INLINE Float ceil(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Ceil(a.part[i])); }
RASTRUM_INLINE Float trunc(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Trunc(a.part[i])); }
// Halves go to the even neighbour.
RASTRUM_INLINE Float round(const Float& a) { RASTRUM_PARTWISE(Float, i, hn::Round(a.part[i])); }

// Comparisons

#define RASTRUM_COMPARISON(Type, name, operation)                                          \
  RASTRUM_INLINE Mask name(const Type& a, const Type& b) {                                 \
    RASTRUM_PARTWISE(Mask, i, hn::RebindMask(kFloatTag, operation(a.part[i], b.part[i]))); \
  }

RASTRUM_COMPARISON(Float, operator<, hn::Lt)
RASTRUM_COMPARISON(Float, operator<=, hn::Le)
RASTRUM_COMPARISON(Float, operator==, hn::Eq)
RASTRUM_COMPARISON(Int, operator<, hn::Lt)
RASTRUM_COMPARISON(Int, operator==, hn::Eq)
RASTRUM_INLINE Mask operator>(const Float& a, const Float& b) { return b < a; }
RASTRUM_INLINE Mask operator>=(const Float& a, const Float& b) { return b <= a; }
RASTRUM_INLINE Mask operator!=(const Float& a, const Float& b) { return !(a == b); }
RASTRUM_INLINE Mask operator>(const Int& a, const Int& b) { return b < a; }
RASTRUM_INLINE Mask operator<=(const Int& a, const Int& b) { return !(b < a); }
RASTRUM_INLINE Mask operator>=(const Int& a, const Int& b) { return !(a < b); }
RASTRUM_INLINE Mask operator!=(const Int& a, const Int& b) { return !(a == b); }

RASTRUM_INLINE FloatPart selectPart(hn::Mask<hn::ScalableTag<float>> condition, FloatPart yes, FloatPart no) {
#if HWY_TARGET == HWY_AVX2 && !defined(__clang__)
  // Given the intrinsic, GCC 12 first compares the mask with zero.
  FloatPart result;
  asm("vblendvps %3, %2, %1, %0" : "=x"(result.raw) : "x"(no.raw), "xm"(yes.raw), "x"(condition.raw));
  return result;
#else
  return hn::IfThenElse(condition, yes, no);
#endif
}

// `condition ? yes : no` in each lane. Lanes cannot branch apart, so both sides are computed.
RASTRUM_INLINE Float select(const Mask& condition, const Float& yes, const Float& no) {
  RASTRUM_PARTWISE(Float, i, selectPart(condition.part[i], yes.part[i], no.part[i]));
}
RASTRUM_INLINE Int select(const Mask& condition, const Int& yes, const Int& no) {
  RASTRUM_PARTWISE(Int, i,
                   hn::BitCast(kIntTag, selectPart(condition.part[i], hn::BitCast(kFloatTag, yes.part[i]),
                                                   hn::BitCast(kFloatTag, no.part[i]))));
}

// select(condition, a, 0), more cheaply.
RASTRUM_INLINE Int zeroUnless(const Mask& condition, const Int& a) {
  RASTRUM_PARTWISE(Int, i, hn::IfThenElseZero(hn::RebindMask(kIntTag, condition.part[i]), a.part[i]));
}

// If either value is NaN, min and max give the second. That is what x86 does in one instruction.
#if HWY_ARCH_X86
RASTRUM_BINARY(Float, min, hn::Min)
RASTRUM_BINARY(Float, max, hn::Max)
#else
RASTRUM_INLINE Float min(const Float& a, const Float& b) { return select(a < b, a, b); }
RASTRUM_INLINE Float max(const Float& a, const Float& b) { return select(a > b, a, b); }
#endif

// NaN gives `low`.
RASTRUM_INLINE Float clamp(const Float& a, const Float& low, const Float& high) {
  return min(max(a, low), high);
}
RASTRUM_INLINE Int clamp(const Int& a, const Int& low, const Int& high) { return min(max(a, low), high); }

// Masks

RASTRUM_INLINE LaneBits bits(const Mask& mask) {
  LaneBits all = 0;
#if HWY_TARGET == HWY_AVX2
  // Highway goes through bytes in memory, which leaves two needless instructions behind.
  RASTRUM_UNROLL(i, kParts, all |= LaneBits(_mm256_movemask_ps(mask.part[i].raw)) << (i * kPartLanes));
#else
  RASTRUM_UNROLL(i, kParts, uint8_t bytes[8] = {}; hn::StoreMaskBits(kFloatTag, mask.part[i], bytes);
                 all |= LaneBits(bytes[0] | bytes[1] << 8) << (i * kPartLanes));
#endif
  return all;
}

RASTRUM_INLINE Mask maskFromBits(LaneBits chosen) {
  static constexpr IntLanes kBit{
      {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768}};
  return (chosen & load(kBit)) == load(kBit);
}

RASTRUM_INLINE bool any(const Mask& mask) {
  auto merged = mask.part[0];
  RASTRUM_UNROLL(i, kParts, merged = hn::Or(merged, mask.part[i]));
  return !hn::AllFalse(kFloatTag, merged);
}

RASTRUM_INLINE bool all(const Mask& mask) {
  auto merged = mask.part[0];
  RASTRUM_UNROLL(i, kParts, merged = hn::And(merged, mask.part[i]));
  return hn::AllTrue(kFloatTag, merged);
}

// Conversions

RASTRUM_INLINE Int floatBitsToInt(const Float& a) {
  RASTRUM_PARTWISE(Int, i, hn::BitCast(kIntTag, a.part[i]));
}
RASTRUM_INLINE Float intBitsToFloat(const Int& a) {
  RASTRUM_PARTWISE(Float, i, hn::BitCast(kFloatTag, a.part[i]));
}
RASTRUM_INLINE Float toFloat(const Int& a) {
  RASTRUM_PARTWISE(Float, i, hn::ConvertTo(kFloatTag, a.part[i]));
}

// Rounds towards zero. The value must fit: CPUs disagree on overflow, and Highway pays to hide that.
RASTRUM_INLINE Int truncateInRange(const Float& a) {
#if HWY_TARGET == HWY_AVX3
  RASTRUM_PARTWISE(Int, i, IntPart{_mm512_cvttps_epi32(a.part[i].raw)});
#elif HWY_TARGET == HWY_AVX2
  RASTRUM_PARTWISE(Int, i, IntPart{_mm256_cvttps_epi32(a.part[i].raw)});
#else
  RASTRUM_PARTWISE(Int, i, hn::ConvertTo(kIntTag, a.part[i]));
#endif
}

// Rounds to nearest. The value must be below 2^31. CPUs disagree on NaN, but none makes it positive.
RASTRUM_INLINE Int roundToInt(const Float& a) {
#if HWY_TARGET == HWY_AVX3
  RASTRUM_PARTWISE(Int, i, IntPart{_mm512_cvtps_epi32(a.part[i].raw)});
#elif HWY_TARGET == HWY_AVX2
  RASTRUM_PARTWISE(Int, i, IntPart{_mm256_cvtps_epi32(a.part[i].raw)});
#elif HWY_TARGET == HWY_SSE4
  RASTRUM_PARTWISE(Int, i, IntPart{_mm_cvtps_epi32(a.part[i].raw)});
#else
  RASTRUM_PARTWISE(Int, i, hn::NearestInt(a.part[i]));
#endif
}

// Rounds towards zero, and saturates.
RASTRUM_INLINE Int toInt(const Float& a) { return truncateInRange(clamp(a, -0x1p31F, 0x1.fffffep30F)); }

// For exponents from 0 to 30.
RASTRUM_INLINE Int powerOfTwo(const Int& exponent) {
  return truncateInRange(intBitsToFloat((exponent + 127) << 23));
}

// For values from 0 to 65535.
RASTRUM_INLINE void storeLowWords(std::array<uint16_t, kLanes>& to, const Int& a) {
  const hn::Rebind<uint16_t, hn::ScalableTag<int32_t>> words;
  RASTRUM_UNROLL(i, kParts, hn::StoreU(hn::DemoteTo(words, a.part[i]), words, to.data() + i * kPartLanes));
}

#undef RASTRUM_BINARY
#undef RASTRUM_COMPARISON

RASTRUM_WIDE_END
}  // namespace rastrum
