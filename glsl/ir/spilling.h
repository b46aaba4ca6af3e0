// Registers do not survive a coroutine's suspension. A value that is made before one and used after it is
// stored in the packet's frame and loaded again, or simply made again if that is as cheap.
#pragma once

#include <span>

#include "glsl/ir/builder.h"

namespace rastrum::glsl::ir {

// `dispatch` is the block that will jump to each resumption, so its values are there for all of them.
// The frame's first `usedBytes` are taken. Returns how many are, afterwards.
size_t spillAcross(std::span<const Label> resumptions, Label dispatch, Address frame, size_t usedBytes);

}  // namespace rastrum::glsl::ir
