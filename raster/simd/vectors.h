// Vec2, Vec3 and Vec4 of Floats, with GLSL's operators and functions.
// They mix freely with numbers and with GLM's vectors and matrices, which count as the same in every lane.
#pragma once

#include <algorithm>
#include <array>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

#include "raster/simd/math.h"
#include "raster/simd/quads.h"
#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

struct Vec2 {
  static constexpr int kComponents = 2;
  Float x, y;

  Vec2() = default;
  RASTRUM_INLINE Vec2(const Float& x, const Float& y) : x(x), y(y) {}
  RASTRUM_INLINE explicit Vec2(const Float& all) : x(all), y(all) {}
  RASTRUM_INLINE Vec2(const glm::vec2& v) : x(v.x), y(v.y) {}
};

struct Vec3 {
  static constexpr int kComponents = 3;
  Float x, y, z;

  Vec3() = default;
  RASTRUM_INLINE Vec3(const Float& x, const Float& y, const Float& z) : x(x), y(y), z(z) {}
  RASTRUM_INLINE Vec3(const Vec2& xy, const Float& z) : x(xy.x), y(xy.y), z(z) {}
  RASTRUM_INLINE explicit Vec3(const Float& all) : x(all), y(all), z(all) {}
  RASTRUM_INLINE Vec3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}

  RASTRUM_INLINE Vec2 xy() const { return {x, y}; }
};

struct Vec4 {
  static constexpr int kComponents = 4;
  Float x, y, z, w;

  Vec4() = default;
  RASTRUM_INLINE Vec4(const Float& x, const Float& y, const Float& z, const Float& w)
      : x(x), y(y), z(z), w(w) {}
  RASTRUM_INLINE Vec4(const Vec2& xy, const Float& z, const Float& w) : x(xy.x), y(xy.y), z(z), w(w) {}
  RASTRUM_INLINE Vec4(const Vec3& xyz, const Float& w) : x(xyz.x), y(xyz.y), z(xyz.z), w(w) {}
  RASTRUM_INLINE explicit Vec4(const Float& all) : x(all), y(all), z(all), w(all) {}
  RASTRUM_INLINE Vec4(const glm::vec4& v) : x(v.x), y(v.y), z(v.z), w(v.w) {}

  RASTRUM_INLINE Vec2 xy() const { return {x, y}; }
  RASTRUM_INLINE Vec3 xyz() const { return {x, y, z}; }
  RASTRUM_INLINE Vec3 rgb() const { return xyz(); }
};

// What lets one definition of each function serve all sizes and mixtures.

template <class T>
concept Wide = requires { T::kComponents; };

template <class T>
inline constexpr int kComponentsOf = std::is_arithmetic_v<T> ? 1 : 0;
template <Wide T>
inline constexpr int kComponentsOf<T> = T::kComponents;
template <glm::length_t N>
inline constexpr int kComponentsOf<glm::vec<N, float>> = N;

template <class... T>
inline constexpr int kMostComponents = std::max({kComponentsOf<T>...});

// Vectors of one size and scalars, at least one of them wide.
template <class... T>
concept VectorOperands = (Wide<T> || ...) && kMostComponents<T...> > 1 &&
                         ((kComponentsOf<T> == 1 || kComponentsOf<T> == kMostComponents<T...>) && ...);

template <class... T>
using VectorOf = std::conditional_t<kMostComponents<T...> == 2, Vec2,
                                    std::conditional_t<kMostComponents<T...> == 3, Vec3, Vec4>>;

// One component of a vector; a scalar stands for all of them.
template <int kIndex, class T>
RASTRUM_INLINE auto& component(T& v) {
  if constexpr (kComponentsOf<std::remove_const_t<T>> == 1) {
    return v;
  } else if constexpr (kIndex < 2) {
    return kIndex == 0 ? v.x : v.y;
  } else if constexpr (kIndex == 2) {
    return v.z;
  } else {
    return v.w;
  }
}

// The body of a function whose result is an expression for each `index` of its components.
#define RASTRUM_COMPONENTWISE(Result, index, ...)                                                \
  Result result;                                                                                 \
  RASTRUM_UNROLL(index, kComponentsOf<decltype(result)>, component<index>(result) = __VA_ARGS__) \
  return result

#define RASTRUM_ON_VECTOR(name)                                   \
  template <VectorOperands A>                                     \
  RASTRUM_INLINE VectorOf<A> name(const A& a) {                   \
    RASTRUM_COMPONENTWISE(VectorOf<A>, i, name(component<i>(a))); \
  }

#define RASTRUM_ON_TWO_VECTORS(name)                                                        \
  template <class A, class B, class Result = VectorOf<A, B>>                                \
    requires VectorOperands<A, B>                                                           \
  RASTRUM_INLINE Result name(const A& a, const B& b) {                                      \
    RASTRUM_COMPONENTWISE(Result, i, name(Float(component<i>(a)), Float(component<i>(b)))); \
  }

#define RASTRUM_ON_THREE_VECTORS(name)                                                                   \
  template <class A, class B, class C, class Result = VectorOf<A, B, C>>                                 \
    requires VectorOperands<A, B, C>                                                                     \
  RASTRUM_INLINE Result name(const A& a, const B& b, const C& c) {                                       \
    RASTRUM_COMPONENTWISE(Result, i,                                                                     \
                          name(Float(component<i>(a)), Float(component<i>(b)), Float(component<i>(c)))); \
  }

RASTRUM_ON_VECTOR(operator-)
RASTRUM_ON_VECTOR(abs)
RASTRUM_ON_VECTOR(floor)
RASTRUM_ON_VECTOR(fract)
RASTRUM_ON_VECTOR(sqrt)
RASTRUM_ON_VECTOR(exp)
RASTRUM_ON_VECTOR(saturate)
RASTRUM_ON_VECTOR(dFdx)
RASTRUM_ON_VECTOR(dFdy)
RASTRUM_ON_TWO_VECTORS(operator+)
RASTRUM_ON_TWO_VECTORS(operator-)
RASTRUM_ON_TWO_VECTORS(operator*)
RASTRUM_ON_TWO_VECTORS(operator/)
RASTRUM_ON_TWO_VECTORS(min)
RASTRUM_ON_TWO_VECTORS(max)
RASTRUM_ON_TWO_VECTORS(pow)
RASTRUM_ON_THREE_VECTORS(clamp)
RASTRUM_ON_THREE_VECTORS(mix)

#undef RASTRUM_ON_VECTOR
#undef RASTRUM_ON_TWO_VECTORS
#undef RASTRUM_ON_THREE_VECTORS

template <class A, class B, class Result = VectorOf<A, B>>
  requires VectorOperands<Float, A, B>
RASTRUM_INLINE Result select(const Mask& condition, const A& yes, const B& no) {
  RASTRUM_COMPONENTWISE(Result, i, select(condition, Float(component<i>(yes)), Float(component<i>(no))));
}

// Without this, two of GLM's vectors would lead to GLM's mix().
template <glm::length_t N, class Result = VectorOf<glm::vec<N, float>>>
RASTRUM_INLINE Result mix(const glm::vec<N, float>& a, const glm::vec<N, float>& b, const Float& t) {
  return mix(Result(a), Result(b), t);
}

// array[index] for a uniform array, with an index of its own in each lane. The index is clamped to the array.
template <glm::length_t N, size_t kCount, class Result = VectorOf<glm::vec<N, float>>>
RASTRUM_INLINE Result element(const std::array<glm::vec<N, float>, kCount>& array, const Int& index) {
  const Int first = clamp(index, 0, kCount - 1) * N;
  RASTRUM_COMPONENTWISE(Result, i, gather(&array[0].x, first + i));
}

template <Wide A, class B>
RASTRUM_INLINE A& operator+=(A& a, const B& b) {
  return a = a + b;
}
template <Wide A, class B>
RASTRUM_INLINE A& operator-=(A& a, const B& b) {
  return a = a - b;
}
template <Wide A, class B>
RASTRUM_INLINE A& operator*=(A& a, const B& b) {
  return a = a * b;
}
template <Wide A, class B>
RASTRUM_INLINE A& operator/=(A& a, const B& b) {
  return a = a / b;
}

// Geometry

RASTRUM_INLINE Float dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
RASTRUM_INLINE Float dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
RASTRUM_INLINE Float dot(const Vec4& a, const Vec4& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

RASTRUM_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <VectorOperands V>
RASTRUM_INLINE Float length(const V& v) {
  return sqrt(dot(v, v));
}

template <VectorOperands V>
RASTRUM_INLINE VectorOf<V> normalize(const V& v) {
  return v * inversesqrt(dot(v, v));
}

RASTRUM_INLINE Vec3 reflect(const Vec3& incident, const Vec3& normal) {
  return incident - normal * (2 * dot(normal, incident));
}

// Zero where the ray is reflected instead.
RASTRUM_INLINE Vec3 refract(const Vec3& incident, const Vec3& normal, const Float& ratio) {
  const Float cosine = dot(normal, incident);
  const Float discriminant = 1 - ratio * ratio * (1 - cosine * cosine);
  return select(discriminant < 0, 0.0F, incident * ratio - normal * (ratio * cosine + sqrt(discriminant)));
}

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
