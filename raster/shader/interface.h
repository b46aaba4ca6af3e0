// The types with which a shader says more about its inputs: GLSL's qualifiers, and its built-in ids.
#pragma once

#include "raster/simd/int_vectors.h"
#include "raster/simd/vectors.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

// A vertex shader may take these anywhere among its attributes.
struct VertexId : Int {};    // gl_VertexID: the index, plus Geometry::baseVertex.
struct InstanceId : Int {};  // gl_InstanceID, plus Geometry::firstInstance.

// A varying that is not interpolated: the whole primitive gets its provoking vertex's value. Integers must be
// so.
template <class T>
struct Flat : T {
  static constexpr bool kFlat = true;

  Flat() = default;
  RASTRUM_INLINE Flat(const T& value) : T(value) {}
};

// A number or a vector, and so not reflection::Anything, which would then have two ways to become a member.
template <class Value, class T>
concept ValueFor = (kComponentsOf<Value> > 0) && std::convertible_to<Value, T>;

// A varying that is linear on the screen, and not in space.
template <class T>
struct NoPerspective : T {
  static constexpr bool kNoPerspective = true;

  NoPerspective() = default;
  template <ValueFor<T> Value>
  RASTRUM_INLINE NoPerspective(const Value& value) : T(value) {}
};

// With four samples, a pixel's centre may lie outside a triangle that covers some of them. This varying is
// then taken at one of those, and so never beyond its values at the corners.
template <class T>
struct Centroid : T {
  static constexpr bool kCentroid = true;

  Centroid() = default;
  template <ValueFor<T> Value>
  RASTRUM_INLINE Centroid(const Value& value) : T(value) {}
};

RASTRUM_WIDE_END
}  // namespace rastrum
