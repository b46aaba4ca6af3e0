// Sets Highway up for the one instruction set that this translation unit is compiled for.
//
// Only the code between RASTRUM_WIDE_BEGIN and RASTRUM_WIDE_END may use those instructions, and it lands in
// a namespace named after them. A flag such as -mavx2 would not do: the linker could then choose the AVX2
// copy of an inline function from GLM or the standard library, and run it on a CPU without AVX2.
// So put every #include above RASTRUM_WIDE_BEGIN, and no variable with a constructor to run below it.
#pragma once

#include "raster/simd/target.h"

#if defined(RASTRUM_TARGET_AVX512)
#define RASTRUM_TARGET Avx512
#define HWY_BASELINE_TARGETS HWY_AVX3
#elif defined(RASTRUM_TARGET_AVX2)
#define RASTRUM_TARGET Avx2
#define HWY_BASELINE_TARGETS HWY_AVX2
#elif defined(RASTRUM_TARGET_SSE4)
#define RASTRUM_TARGET Sse4
#define HWY_BASELINE_TARGETS HWY_SSE4
#elif defined(RASTRUM_TARGET_NEON)
#define RASTRUM_TARGET Neon
#else
#error "This source uses wide types: add it with rastrum_wide_sources() in CMake."
#endif

#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLE_PCLMUL_AES
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#define RASTRUM_WIDE_BEGIN \
  HWY_BEFORE_NAMESPACE();  \
  inline namespace RASTRUM_TARGET {
#define RASTRUM_WIDE_END \
  }                      \
  HWY_AFTER_NAMESPACE();

// A wide value that crosses a real call goes through memory, so small functions must vanish. With a
// sanitizer's checks in each of them, that would take minutes to compile.
#if defined(__OPTIMIZE__) && !defined(RASTRUM_SANITIZED)
#define RASTRUM_INLINE inline __attribute__((always_inline))
#define RASTRUM_INLINE_LAMBDA __attribute__((always_inline))
#define RASTRUM_FLATTEN __attribute__((flatten))
#else
#define RASTRUM_INLINE inline
#define RASTRUM_INLINE_LAMBDA
#define RASTRUM_FLATTEN
#endif

// `for (int index = 0; index < count; ++index) statement`, written out, for a count of at most 4. The index
// is then a constant, and the compiler keeps an array of vectors in registers from its first pass on.
// clang-format off
#define RASTRUM_UNROLL(index, count, ...)                                                             \
  { [[maybe_unused]] constexpr int index = 0; __VA_ARGS__; }                                          \
  if constexpr ((count) > 1) { [[maybe_unused]] constexpr int index = 1 % (count); __VA_ARGS__; }     \
  if constexpr ((count) > 2) { [[maybe_unused]] constexpr int index = 2 % (count); __VA_ARGS__; }     \
  if constexpr ((count) > 3) { [[maybe_unused]] constexpr int index = 3 % (count); __VA_ARGS__; }
// clang-format on

namespace rastrum {

// The target of this translation unit.
constexpr Simd kSimd = Simd::RASTRUM_TARGET;

}  // namespace rastrum
