// Reading texels of any format, as floats. This is the plain rule of filtering; bilinear.h is its fast form
// for the formats that most frames use.
#pragma once

#include "raster/simd/vectors.h"
#include "raster/texture.h"
#include "raster/texture/bilinear.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// mix(), in which a value with no weight has no effect even if it is not finite.
RASTRUM_INLINE Float weigh(const Float& a, const Float& b, const Float& share) {
  return select(share == 0, a, mix(a, b, share));
}
RASTRUM_INLINE Vec4 weigh(const Vec4& a, const Vec4& b, const Float& share) {
  RASTRUM_COMPONENTWISE(Vec4, i, weigh(component<i>(a), component<i>(b), share));
}

// One texel for each lane, by its index in the texture.
Vec4 fetchTexels(const Texture& texture, const Lanes<uint32_t>& index);

Vec4 filterTexels(const Texture& texture, const Footprints& at);

// 1 where `reference COMPARE stored`, and else 0.
Float compareDepths(Compare compare, const Float& reference, const Float& stored);

// Percentage-closer filtering: compare first, then filter the answers (OpenGL 4.6, section 8.23.1). Every
// component has the result.
Vec4 filterComparisons(const Texture& depths, const Footprints& at, Compare compare, const Float& reference);

RASTRUM_WIDE_END
}  // namespace rastrum
