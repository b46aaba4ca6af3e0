#pragma once

#include "glsl/abi.h"
#include "glsl/program.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_INLINE glsl::PacketFrame& frameOf(const glsl::Call& call, size_t packet) {
  return *reinterpret_cast<glsl::PacketFrame*>(call.frames + packet * call.frameBytes);
}

// For each of the call's packets, from the arguments in its frame to its texel.
void readTexture(const glsl::TextureRead& read, const glsl::SamplerBinding& binding, glsl::Call& call);

RASTRUM_WIDE_END
}  // namespace rastrum
