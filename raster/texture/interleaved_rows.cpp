// Lays a texture out so that a bilinear read takes one load and not two.
#include <algorithm>

#include "raster/mip_chain.h"
#include "raster/simd/rgba8.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

void interleaveRows(const std::byte* a, const std::byte* b, size_t count, std::byte* to) {
  size_t done = 0;
  for (; done + sizeof(Int) <= count; done += sizeof(Int), to += 2 * sizeof(Int)) {
    const Int one = load(reinterpret_cast<const int32_t*>(a + done)),
              other = load(reinterpret_cast<const int32_t*>(b + done));
    storeQuads({to, to + 32, to + 64, to + 96}, intBitsToFloat(interleaveBytes<false>(one, other)));
    storeQuads({to + 16, to + 48, to + 80, to + 112}, intBitsToFloat(interleaveBytes<true>(one, other)));
  }
  for (; done < count; ++done) {
    *to++ = a[done];
    *to++ = b[done];
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
MipChain inColumns<kSimd>(const MipChain& bytes) {
  MipChain columns(bytes.size(), bytes.faceCount(), bytes.levelCount(), TexelFormat::Columns);
  for (int level = 0; level < bytes.levelCount(); ++level) {
    const glm::ivec2 size = bytes.size(level);
    for (int face = 0; face < bytes.faceCount(); ++face)
      for (int y = -1; y <= size.y; ++y)
        interleaveRows(bytes.texel(level, face, -1, y), bytes.texel(level, face, -1, std::min(y + 1, size.y)),
                       (size.x + 2) * bytes.texelSize(), columns.texel(level, face, -1, y));
  }
  return columns;
}

}  // namespace rastrum
