// IVec2, IVec3 and IVec4 of Ints.
#pragma once

#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct IVec2 {
  Int x, y;
};

struct IVec3 {
  Int x, y, z;
};

struct IVec4 {
  Int x, y, z, w;
};

// An Int or a vector of them, or a type derived from one.
template <class T>
concept WideInteger = std::derived_from<T, Int> || std::derived_from<T, IVec2> ||
                      std::derived_from<T, IVec3> || std::derived_from<T, IVec4>;

RASTRUM_WIDE_END
}  // namespace rastrum
