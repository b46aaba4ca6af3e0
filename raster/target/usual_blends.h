// The blends that nearly all draws use. A blend of values is faster where the compiler knows its factors.
#pragma once

#include "raster/draw_state.h"
#include "raster/simd/native.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// glBlendFunc() treats alpha as it does colour.
constexpr BlendState kAlphaMix{kAlphaBlend.color, kAlphaBlend.color},
    kWeightedSum{kAdditiveBlend.color, kAdditiveBlend.color},
    kPlainSum{{BlendFactor::One, BlendFactor::One}, {BlendFactor::One, BlendFactor::One}};

// Calls visit<the same blend, as a constant>() if it is one of those, and says whether it was.
template <class Visit>
RASTRUM_INLINE bool withUsualBlend(const BlendState& state, const Visit& visit) {
  const auto attempt = [&]<const BlendState & kBlend>() RASTRUM_INLINE_LAMBDA {
    if (!state.mixesAs(kBlend)) return false;
    visit.template operator()<kBlend>();
    return true;
  };
  return attempt.template operator()<kAlphaBlend>() || attempt.template operator()<kAlphaMix>() ||
         attempt.template operator()<kPremultipliedBlend>() || attempt.template operator()<kWeightedSum>() ||
         attempt.template operator()<kPlainSum>();
}

RASTRUM_WIDE_END
}  // namespace rastrum
