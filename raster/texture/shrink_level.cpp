// Mip generation. Each new texel is one bilinear sample of the level before, taken at its own centre:
// the mean of 2x2 texels where the size is even, and free of any shift where it is odd.
#include <algorithm>
#include <cstring>
#include <vector>

#include "raster/mip_chain.h"
#include "raster/simd/bilinear.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

// Where the centre of texel `index` of `count` lies among `sourceCount` texels, counted from the border's
// centre.
int32_t sourcePosition(int index, int count, int sourceCount) {
  constexpr int64_t kHalfTexel = 1 << (kTexelFractionBits - 1);
  return int32_t(((2 * index + 1) * kHalfTexel * sourceCount + count / 2) / count + kHalfTexel);
}

void storeTexels(uint32_t* to, const Texels& texels) {
  store(reinterpret_cast<int32_t*>(to), packRgba8(toColor(texels)));
}

void storeTexels(uint64_t* to, const Texels& texels) {
  storeQuads({to, to + 4, to + 8, to + 12}, intBitsToFloat(texels.first));
  storeQuads({to + 2, to + 6, to + 10, to + 14}, intBitsToFloat(texels.second));
}

void storeTexels(RootTexel* to, const Texels& texels) {
  const Vec4 color = toColor(texels);
  Int packed = kOpaqueRoots;
  RASTRUM_UNROLL(i, 3,
                 packed = packed | roundToInt(sqrt(component<i>(color)) * kFullRoot) << (i * kRootBits));
  store(reinterpret_cast<int32_t*>(to), packed);
}

void storeTexels(glm::vec4* to, const FloatTexels& texels) {
  RASTRUM_UNROLL(i, 4, storeQuads({to + i, to + 4 + i, to + 8 + i, to + 12 + i}, texels.pixel[i]));
}

template <class Texel>
void shrink(MipChain& chain, int level, int face) {
  const glm::ivec2 size = chain.size(level), sourceSize = chain.size(level - 1);
  const int pitch = chain.level(level - 1).pitch, paddedWidth = (size.x + kLanes - 1) / kLanes * kLanes;
  const auto* source = reinterpret_cast<const Texel*>(chain.texel(level - 1, face, -1, -1));

  std::vector<int32_t> columns(paddedWidth);
  for (int x = 0; x < size.x; ++x) columns[x] = sourcePosition(x, size.x, sourceSize.x);
  std::vector<Texel> row(paddedWidth);
  Footprints footprints;

  for (int y = 0; y < size.y; ++y) {
    const int32_t sourceY = sourcePosition(y, size.y, sourceSize.y);
    for (int x = 0; x < size.x; x += kLanes) {
      footprints.set((sourceY >> kTexelFractionBits) * pitch, pitch, load(&columns[x]), sourceY);
      storeTexels(&row[x], bilinear(source, footprints));
    }
    std::memcpy(chain.texel(level, face, 0, y), row.data(), size.x * sizeof(Texel));
  }
}

}  // namespace
RASTRUM_WIDE_END

template <>
void shrinkLevel<kSimd>(MipChain& chain, int level, int face) {
  switch (chain.format()) {
    case TexelFormat::Bytes: return shrink<uint32_t>(chain, level, face);
    case TexelFormat::Words: return shrink<uint64_t>(chain, level, face);
    case TexelFormat::Roots: return shrink<RootTexel>(chain, level, face);
    default: return shrink<glm::vec4>(chain, level, face);
  }
}

}  // namespace rastrum
