#pragma once

#include "raster/simd/target.h"

namespace rastrum::bench {

// Registers one target's micro-benchmarks with Google Benchmark. An item is one lane.
template <Simd>
void registerInnerLoops();

template <Simd>
void registerPassChains();

}  // namespace rastrum::bench
