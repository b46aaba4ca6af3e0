// Float, Int and Mask as raster/simd/wide.h has them, with the same rules for NaN and conversion. But an
// operation on these computes nothing: it writes the instruction that will.
#pragma once

#include <array>
#include <concepts>
#include <limits>
#include <numbers>
#include <type_traits>

#include "glsl/ir/builder.h"
#include "raster/simd/lanes.h"

namespace rastrum::glsl::ir {

// Each takes the bits of any Value.
struct Float : Value {
  Float() = default;
  explicit Float(Value value) : Value(builder().asFloat(value)) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Float(Number number) : Value(builder().constant(float(number))) {}
};

struct Int : Value {
  Int() = default;
  explicit Int(Value value) : Value(builder().asInt(value)) {}
  template <std::integral Number>
  Int(Number number) : Value(builder().constant(int32_t(number))) {}
};

struct Mask : Value {
  Mask() = default;
  explicit Mask(Value value) : Value(builder().asInt(value)) {}
  explicit Mask(bool isSet) : Value(builder().constant(isSet ? -1 : 0)) {}
};

#define RASTRUM_EMIT(Result, name, Operand, method, operation) \
  inline Result name(Operand a, Operand b) { return Result(builder().method(operation, a, b)); }

RASTRUM_EMIT(Float, operator+, Float, binary, LLVMFAdd)
RASTRUM_EMIT(Float, operator-, Float, binary, LLVMFSub)
RASTRUM_EMIT(Float, operator*, Float, binary, LLVMFMul)
RASTRUM_EMIT(Float, operator/, Float, binary, LLVMFDiv)
RASTRUM_EMIT(Int, operator+, Int, binary, LLVMAdd)
RASTRUM_EMIT(Int, operator-, Int, binary, LLVMSub)
RASTRUM_EMIT(Int, operator*, Int, binary, LLVMMul)
RASTRUM_EMIT(Int, operator&, Int, binary, LLVMAnd)
RASTRUM_EMIT(Int, operator|, Int, binary, LLVMOr)
RASTRUM_EMIT(Int, operator^, Int, binary, LLVMXor)
RASTRUM_EMIT(Mask, operator&, Mask, binary, LLVMAnd)
RASTRUM_EMIT(Mask, operator|, Mask, binary, LLVMOr)
RASTRUM_EMIT(Mask, operator^, Mask, binary, LLVMXor)
// By 0 to 31 places.
RASTRUM_EMIT(Int, operator<<, Int, binary, LLVMShl)
RASTRUM_EMIT(Int, operator>>, Int, binary, LLVMAShr)
RASTRUM_EMIT(Int, shiftInZeros, Int, binary, LLVMLShr)

RASTRUM_EMIT(Mask, operator<, Float, compare, LLVMRealOLT)
RASTRUM_EMIT(Mask, operator<=, Float, compare, LLVMRealOLE)
RASTRUM_EMIT(Mask, operator>, Float, compare, LLVMRealOGT)
RASTRUM_EMIT(Mask, operator>=, Float, compare, LLVMRealOGE)
RASTRUM_EMIT(Mask, operator==, Float, compare, LLVMRealOEQ)
RASTRUM_EMIT(Mask, operator!=, Float, compare, LLVMRealUNE)
RASTRUM_EMIT(Mask, operator<, Int, compare, LLVMIntSLT)
RASTRUM_EMIT(Mask, operator>, Int, compare, LLVMIntSGT)
RASTRUM_EMIT(Mask, operator==, Int, compare, LLVMIntEQ)
RASTRUM_EMIT(Mask, operator!=, Int, compare, LLVMIntNE)
RASTRUM_EMIT(Mask, lessUnsigned, Int, compare, LLVMIntULT)

#undef RASTRUM_EMIT

inline Int floatBitsToInt(Float a) { return Int(Value(a)); }
inline Float intBitsToFloat(Int a) { return Float(Value(a)); }

inline Float operator-(Float a) { return -0.0F - a; }
inline Mask operator!(Mask a) { return a ^ Mask(true); }

inline Float abs(Float a) { return Float(builder().intrinsic("llvm.fabs", a)); }
inline Float sqrt(Float a) { return Float(builder().intrinsic("llvm.sqrt", a)); }
inline Float floor(Float a) { return Float(builder().intrinsic("llvm.floor", a)); }
inline Float ceil(Float a) { return Float(builder().intrinsic("llvm.ceil", a)); }
inline Float trunc(Float a) { return Float(builder().intrinsic("llvm.trunc", a)); }
inline Float round(Float a) { return Float(builder().intrinsic("llvm.roundeven", a)); }

inline Float select(Mask condition, Float yes, Float no) {
  return Float(builder().select(condition, yes, no));
}
inline Int select(Mask condition, Int yes, Int no) { return Int(builder().select(condition, yes, no)); }
inline Mask select(Mask condition, Mask yes, Mask no) { return Mask(builder().select(condition, yes, no)); }
inline Int zeroUnless(Mask condition, Int a) { return Int(Value(condition)) & a; }

// If either value is NaN, these give the second.
inline Float min(Float a, Float b) { return select(a < b, a, b); }
inline Float max(Float a, Float b) { return select(a > b, a, b); }
inline Float clamp(Float a, Float low, Float high) { return min(max(a, low), high); }
inline Int min(Int a, Int b) { return select(a < b, a, b); }
inline Int max(Int a, Int b) { return select(a > b, a, b); }
inline Int clamp(Int a, Int low, Int high) { return min(max(a, low), high); }
inline Int minUnsigned(Int a, Int b) { return select(lessUnsigned(a, b), a, b); }
inline Int maxUnsigned(Int a, Int b) { return select(lessUnsigned(b, a), a, b); }

inline Float toFloat(Int a) { return Float(builder().convert(LLVMSIToFP, a)); }
inline Int truncateInRange(Float a) { return Int(builder().convert(LLVMFPToSI, a)); }
inline Int roundToInt(Float a) { return truncateInRange(clamp(round(a), -0x1p31F, 0x1.fffffep30F)); }
inline Int toInt(Float a) { return truncateInRange(clamp(a, -0x1p31F, 0x1.fffffep30F)); }

// The value that one lane of each quad has.
inline Float quadLane(Float a, int which) {
  std::array<int, kLanes> lanes{};
  for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = lane / 4 * 4 + which;
  return a.isWide() ? Float(builder().shuffle(a, a, lanes)) : a;
}

// Within each quad: a0 a2 b0 b2, or from 1 on, a1 a3 b1 b3.
inline Int everyOther(Int a, Int b, int first) {
  std::array<int, kLanes> lanes{};
  for (int lane = 0; lane < kLanes; ++lane)
    lanes[lane] = lane / 4 * 4 + lane % 2 * 2 + first + (lane % 4 < 2 ? 0 : kLanes);
  return Int(builder().shuffle(a, b, lanes));
}

// Writes code that runs yes() if the number is not zero, as is expected, and otherwise no().
template <class Yes, class No>
void ifElse(Value number, const Yes& yes, const No& no) {
  Label first = builder().newLabel(), second = builder().newLabel(), end = builder().newLabel();
  builder().branch(number, first, second);
  builder().expectYes();
  builder().begin(first);
  yes();
  builder().jump(end);
  builder().begin(second);
  no();
  builder().jump(end);
  builder().begin(end);
}

// Not zero if any lane is set.
inline Int laneBits(Mask mask) { return Int(builder().laneBits(mask)); }

// pow(), sin() and the rest, from the very text that C++ shaders use.
#define RASTRUM_FORMULA inline
#include "raster/simd/formulas.h"
#undef RASTRUM_FORMULA

}  // namespace rastrum::glsl::ir
