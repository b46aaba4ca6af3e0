// The instruction sets that wide code is compiled for, and the choice between them at run time.
#pragma once

#include <string_view>
#include <vector>

namespace rastrum {

enum class Simd { Sse4, Avx2, Avx512, Neon };

// "sse4", "avx2", "avx512" or "neon".
std::string_view name(Simd simd);

// The targets that were compiled and that this CPU can run, fastest first.
std::vector<Simd> supportedSimd();

// The fastest of them. Throws if there is none.
Simd bestSimd();

// Throws unless this CPU can run `simd`.
void requireSupport(Simd simd);
[[noreturn]] void refuseTarget(Simd simd);

// The way from ordinary code into wide code. A header declares `template <Simd> void paint(Frame&);`,
// a wide source defines `template <> void paint<kSimd>(Frame&)`, and any caller writes
//
//   dispatch(frame.simd(), [&]<Simd target>() { paint<target>(frame); });
template <class Function>
decltype(auto) dispatch(Simd simd, Function&& function) {
#if defined(RASTRUM_HAS_AVX512)
  if (simd == Simd::Avx512) return function.template operator()<Simd::Avx512>();
#endif
#if defined(RASTRUM_HAS_AVX2)
  if (simd == Simd::Avx2) return function.template operator()<Simd::Avx2>();
#endif
#if defined(RASTRUM_HAS_SSE4)
  if (simd == Simd::Sse4) return function.template operator()<Simd::Sse4>();
#endif
#if defined(RASTRUM_HAS_NEON)
  if (simd == Simd::Neon) return function.template operator()<Simd::Neon>();
#endif
  refuseTarget(simd);
}

}  // namespace rastrum
