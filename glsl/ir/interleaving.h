// A CPU waits several cycles for each link of a chain, such as sin(sin(x)) or the steps along a ray, and
// could start many other instructions meanwhile. So each instruction is repeated for a few more packets.
//
// Those packets then take one path, as the lanes of a packet do: a block runs if any of them has a lane
// there.
#pragma once

#include <span>

#include "glsl/ir/builder.h"
#include "raster/simd/target.h"

namespace rastrum::glsl::ir {

// How many packets the function would best run together: 1, 2 or 4.
int packetsWorthInterleaving(LLVMValueRef function, Simd simd);

// Repeats all that depends on `packet` for each of the others.
void interleave(Value packet, std::span<const Value> others);

}  // namespace rastrum::glsl::ir
