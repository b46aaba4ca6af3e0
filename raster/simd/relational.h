// Comparing vectors component by component, into a BVec2, BVec3 or BVec4 (GLSL ES 3.00, section 8.7).
#pragma once

#include "raster/simd/vector_types.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

#define RASTRUM_RELATION(name, relation)                                            \
  RASTRUM_INLINE Mask name(const Float& a, const Float& b) { return a relation b; } \
  RASTRUM_INLINE Mask name(const Int& a, const Int& b) { return a relation b; }     \
  RASTRUM_ON_TWO_VECTORS(Float, name)                                               \
  RASTRUM_ON_TWO_VECTORS(Int, name)

RASTRUM_RELATION(lessThan, <)
RASTRUM_RELATION(lessThanEqual, <=)
RASTRUM_RELATION(greaterThan, >)
RASTRUM_RELATION(greaterThanEqual, >=)
RASTRUM_RELATION(equal, ==)
RASTRUM_RELATION(notEqual, !=)

#undef RASTRUM_RELATION

RASTRUM_INLINE Mask equal(const Mask& a, const Mask& b) { return !(a ^ b); }
RASTRUM_INLINE Mask notEqual(const Mask& a, const Mask& b) { return a ^ b; }

RASTRUM_ON_TWO_VECTORS(Mask, equal)
RASTRUM_ON_TWO_VECTORS(Mask, notEqual)
RASTRUM_ON_TWO_VECTORS(Mask, operator&)
RASTRUM_ON_TWO_VECTORS(Mask, operator|)
RASTRUM_ON_TWO_VECTORS(Mask, operator^)
// C++ also spells this as GLSL does: not(v).
RASTRUM_ON_VECTOR(Mask, operator!)

// These ask about the components, so each lane has its own answer. Of a Mask, they ask about the lanes.
template <int kSize>
RASTRUM_INLINE Mask any(const WideVector<Mask, kSize>& v) {
  Mask result = v.x;
  RASTRUM_UNROLL(i, kSize - 1, result |= component<i + 1>(v));
  return result;
}

template <int kSize>
RASTRUM_INLINE Mask all(const WideVector<Mask, kSize>& v) {
  Mask result = v.x;
  RASTRUM_UNROLL(i, kSize - 1, result &= component<i + 1>(v));
  return result;
}

RASTRUM_WIDE_END
}  // namespace rastrum
