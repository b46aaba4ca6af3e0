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
#if defined(__aarch64__)
  return {Simd::Neon};
#else
  const bool sse4 = __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  std::vector<Simd> targets;
  if (avx512) targets.push_back(Simd::Avx512);
  if (avx2) targets.push_back(Simd::Avx2);
  if (sse4) targets.push_back(Simd::Sse4);
  return targets;
#endif
}

Simd bestSimd() {
  const std::vector<Simd> targets = supportedSimd();
  if (targets.empty()) throw Error("this CPU lacks SSE4.2, the least that rastrum needs");
  return targets.front();
}

void requireSupport(Simd simd) {
  const std::vector<Simd> targets = supportedSimd();
  if (std::ranges::find(targets, simd) != targets.end()) return;
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), name);
  throw Error("this CPU cannot run {}; it can run {}", name(simd), fmt::join(names, ", "));
}

}  // namespace rastrum
