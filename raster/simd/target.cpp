#include "raster/simd/target.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "raster/error.h"

namespace rastrum {

std::string_view name(Simd simd) {
  constexpr std::array kNames{"sse4", "avx2", "avx512", "neon"};
  return kNames.at(size_t(simd));
}

// Highway's own detection counts AES as part of SSE4, which would turn away the first Core i7.
std::vector<Simd> supportedSimd() {
  std::vector<Simd> targets;
#if defined(RASTRUM_HAS_AVX512)
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw"))
    targets.push_back(Simd::Avx512);
#endif
#if defined(RASTRUM_HAS_AVX2)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma"))
    targets.push_back(Simd::Avx2);
#endif
#if defined(RASTRUM_HAS_SSE4)
  if (__builtin_cpu_supports("sse4.2")) targets.push_back(Simd::Sse4);
#endif
#if defined(RASTRUM_HAS_NEON)
  targets.push_back(Simd::Neon);
#endif
  return targets;
}

Simd bestSimd() {
  const std::vector<Simd> targets = supportedSimd();
  if (targets.empty())
    throw Error(
        "this CPU can run none of the SIMD targets in this build; the least that rastrum needs is SSE4.2");
  return targets.front();
}

void requireSupport(Simd simd) {
  const std::vector<Simd> targets = supportedSimd();
  if (std::ranges::find(targets, simd) == targets.end()) refuseTarget(simd);
}

void refuseTarget(Simd simd) {
  const std::vector<Simd> targets = supportedSimd();
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), [](Simd target) { return name(target); });
  throw Error("this build cannot run {} on this CPU; it can run {}", name(simd), fmt::join(names, ", "));
}

}  // namespace rastrum
