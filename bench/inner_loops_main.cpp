#include <benchmark/benchmark.h>

#include "bench/inner_loops.h"

int main(int count, char** arguments) {
  using rastrum::Simd;
  for (const Simd simd : rastrum::supportedSimd())
    rastrum::dispatch(simd, []<Simd target>() {
      rastrum::bench::registerInnerLoops<target>();
      rastrum::bench::registerPassChains<target>();
    });
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
