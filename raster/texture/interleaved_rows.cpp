// Lays a texture out so that a bilinear read takes one load and not two.

#include "raster/simd/rgba8.h"
#include "raster/texture/derived.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

void interleaveTwo(const std::byte* a, const std::byte* b, size_t count, std::byte* to) {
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
void interleaveRows<kSimd>(const std::byte* from, size_t pitch, size_t count, std::byte* to) {
  interleaveTwo(from, from + pitch, count, to);
}

}  // namespace rastrum
