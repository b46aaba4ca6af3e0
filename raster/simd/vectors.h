// GLSL's operators and functions on Vec2, Vec3 and Vec4 (GLSL ES 3.00, sections 8.1 to 8.3, 8.5 and 8.9).
// They mix freely with numbers and with GLM's vectors and matrices, which count as the same in every lane.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "raster/simd/math.h"
#include "raster/simd/quads.h"
#include "raster/simd/vector_types.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

RASTRUM_ON_VECTOR(Float, operator-)
RASTRUM_ON_TWO_VECTORS(Float, operator+)
RASTRUM_ON_TWO_VECTORS(Float, operator-)
RASTRUM_ON_TWO_VECTORS(Float, operator*)
RASTRUM_ON_TWO_VECTORS(Float, operator/)

// Angles and trigonometry

RASTRUM_ON_VECTOR(Float, radians)
RASTRUM_ON_VECTOR(Float, degrees)
RASTRUM_ON_VECTOR(Float, sin)
RASTRUM_ON_VECTOR(Float, cos)
RASTRUM_ON_VECTOR(Float, tan)
RASTRUM_ON_VECTOR(Float, asin)
RASTRUM_ON_VECTOR(Float, acos)
RASTRUM_ON_VECTOR(Float, atan)
RASTRUM_ON_VECTOR(Float, sinh)
RASTRUM_ON_VECTOR(Float, cosh)
RASTRUM_ON_VECTOR(Float, tanh)
RASTRUM_ON_VECTOR(Float, asinh)
RASTRUM_ON_VECTOR(Float, acosh)
RASTRUM_ON_VECTOR(Float, atanh)
RASTRUM_ON_TWO_VECTORS(Float, atan)

// Exponentials

RASTRUM_ON_VECTOR(Float, exp)
RASTRUM_ON_VECTOR(Float, log)
RASTRUM_ON_VECTOR(Float, exp2)
RASTRUM_ON_VECTOR(Float, log2)
RASTRUM_ON_VECTOR(Float, sqrt)
RASTRUM_ON_VECTOR(Float, inversesqrt)
RASTRUM_ON_TWO_VECTORS(Float, pow)

// Derivatives

RASTRUM_ON_VECTOR(Float, dFdx)
RASTRUM_ON_VECTOR(Float, dFdy)
RASTRUM_ON_VECTOR(Float, fwidth)

// Common functions

RASTRUM_ON_VECTOR(Float, abs)
RASTRUM_ON_VECTOR(Float, sign)
RASTRUM_ON_VECTOR(Float, floor)
RASTRUM_ON_VECTOR(Float, trunc)
RASTRUM_ON_VECTOR(Float, round)
RASTRUM_ON_VECTOR(Float, roundEven)
RASTRUM_ON_VECTOR(Float, ceil)
RASTRUM_ON_VECTOR(Float, fract)
RASTRUM_ON_VECTOR(Float, saturate)
RASTRUM_ON_VECTOR(Float, isnan)
RASTRUM_ON_VECTOR(Float, isinf)
RASTRUM_ON_TWO_VECTORS(Float, mod)
RASTRUM_ON_TWO_VECTORS(Float, min)
RASTRUM_ON_TWO_VECTORS(Float, max)
RASTRUM_ON_TWO_VECTORS(Float, step)
RASTRUM_ON_THREE_VECTORS(Float, clamp)
RASTRUM_ON_THREE_VECTORS(Float, mix)
RASTRUM_ON_THREE_VECTORS(Float, smoothstep)

template <int kSize, class Result = WideVector<Float, kSize>>
RASTRUM_INLINE Result modf(const std::type_identity_t<Result>& v, WideVector<Float, kSize>& whole) {
  RASTRUM_COMPONENTWISE(Result, i, modf(component<i>(v), component<i>(whole)));
}

template <class A, class B, class Condition>
  requires ChoiceOperands<Condition, A, B>
RASTRUM_INLINE auto mix(const A& a, const B& b, const Condition& takeB) {
  return select(takeB, b, a);
}

// GLM's own mix() would claim these two mixtures.
template <glm::length_t N, HasLanes T>
RASTRUM_INLINE auto mix(const glm::vec<N, float>& a, const glm::vec<N, float>& b, const T& t) {
  return mix(WideVector<Float, N>(a), WideVector<Float, N>(b), t);
}

template <HasLanes T, glm::length_t N, class Number>
RASTRUM_INLINE auto mix(const T& a, const T& b, const glm::vec<N, Number>& t) {
  return mix(a, b, WideVector<std::conditional_t<std::is_same_v<Number, bool>, Mask, Float>, N>(t));
}

// array[index] for a uniform array, with an index of its own in each lane. The index is clamped to the array.
template <glm::length_t N, size_t kCount, class Result = VectorOf<glm::vec<N, float>>>
RASTRUM_INLINE Result element(const std::array<glm::vec<N, float>, kCount>& array, const Int& index) {
  const Int first = clamp(index, 0, kCount - 1) * N;
  RASTRUM_COMPONENTWISE(Result, i, gather(&array[0].x, first + i));
}

// Geometry

RASTRUM_INLINE Float dot(const Float& a, const Float& b) { return a * b; }
RASTRUM_INLINE Float dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
RASTRUM_INLINE Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
RASTRUM_INLINE Float dot(const Vec4& a, const Vec4& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

RASTRUM_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

RASTRUM_INLINE Float length(const Float& x) { return abs(x); }
RASTRUM_INLINE Float normalize(const Float& x) { return sign(x); }

template <VectorOperands V>
RASTRUM_INLINE Float length(const V& v) {
  return sqrt(dot(v, v));
}

template <VectorOperands V>
RASTRUM_INLINE VectorOf<V> normalize(const V& v) {
  return v * inversesqrt(dot(v, v));
}

// All vectors of one size, or all scalars, and at least one of them wide.
template <class... T>
concept GeometricOperands =
    (Wide<T> || ...) && (kIsMadeOf<T, Float> && ...) && ((kComponentsOf<T> == kMostComponents<T...>) && ...);

template <class A, class B>
  requires GeometricOperands<A, B>
RASTRUM_INLINE Float distance(const A& a, const B& b) {
  return length(a - b);
}

// `normal`, negated unless `reference` faces against the incident ray.
template <class A, class B, class C>
  requires GeometricOperands<A, B, C>
RASTRUM_INLINE auto faceforward(const A& normal, const B& incident, const C& reference) {
  return normal * select(dot(reference, incident) < 0, 1.0F, -1.0F);
}

// Here and in refract(), a list in braces is a Vec3.
template <class A = Vec3, class B = Vec3>
  requires GeometricOperands<A, B>
RASTRUM_INLINE auto reflect(const A& incident, const B& normal) {
  return incident - normal * (2 * dot(normal, incident));
}

// Zero where the ray is reflected instead.
template <class A = Vec3, class B = Vec3>
  requires(kIsMadeOf<A, Float> && kIsMadeOf<B, Float> && kComponentsOf<A> == kComponentsOf<B>)
RASTRUM_INLINE auto refract(const A& incident, const B& normal, const Float& ratio) {
  const Float cosine = dot(normal, incident);
  const Float discriminant = 1 - ratio * ratio * (1 - cosine * cosine);
  return select(discriminant < 0, 0.0F, incident * ratio - normal * (ratio * cosine + sqrt(discriminant)));
}

// The everyday transforms. matrices.h has the other products.

RASTRUM_INLINE Vec3 operator*(const glm::mat3& m, const Vec3& v) {
  RASTRUM_COMPONENTWISE(Vec3, i, m[0][i] * v.x + m[1][i] * v.y + m[2][i] * v.z);
}

RASTRUM_INLINE Vec4 operator*(const glm::mat4& m, const Vec4& v) {
  RASTRUM_COMPONENTWISE(Vec4, i, m[0][i] * v.x + m[1][i] * v.y + m[2][i] * v.z + m[3][i] * v.w);
}

// m * Vec4(point, 1).
RASTRUM_INLINE Vec4 transformPoint(const glm::mat4& m, const Vec3& point) {
  RASTRUM_COMPONENTWISE(Vec4, i, m[0][i] * point.x + m[1][i] * point.y + m[2][i] * point.z + m[3][i]);
}

RASTRUM_WIDE_END
}  // namespace rastrum
