// Vectors of two, three and four wide components, and what lets one definition of a function serve all their
// sizes, and their mixtures with numbers and GLM's vectors, which count as the same in every lane.
#pragma once

#include <algorithm>
#include <concepts>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

#include "raster/simd/wide.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

template <class T, int kSize>
struct WideVector;

template <class T>
struct WideVector<T, 2> {
  using Component = T;
  static constexpr int kComponents = 2;
  T x, y;

  WideVector() = default;
  RASTRUM_INLINE WideVector(const T& x, const T& y) : x(x), y(y) {}
  RASTRUM_INLINE explicit WideVector(const T& all) : x(all), y(all) {}
  RASTRUM_INLINE WideVector(const glm::vec<2, typename T::Lane>& v) : x(v.x), y(v.y) {}
};

template <class T>
struct WideVector<T, 3> {
  using Component = T;
  static constexpr int kComponents = 3;
  T x, y, z;

  WideVector() = default;
  RASTRUM_INLINE WideVector(const T& x, const T& y, const T& z) : x(x), y(y), z(z) {}
  RASTRUM_INLINE WideVector(const WideVector<T, 2>& xy, const T& z) : x(xy.x), y(xy.y), z(z) {}
  RASTRUM_INLINE explicit WideVector(const T& all) : x(all), y(all), z(all) {}
  RASTRUM_INLINE WideVector(const glm::vec<3, typename T::Lane>& v) : x(v.x), y(v.y), z(v.z) {}

  RASTRUM_INLINE WideVector<T, 2> xy() const { return {x, y}; }
};

template <class T>
struct WideVector<T, 4> {
  using Component = T;
  static constexpr int kComponents = 4;
  T x, y, z, w;

  WideVector() = default;
  RASTRUM_INLINE WideVector(const T& x, const T& y, const T& z, const T& w) : x(x), y(y), z(z), w(w) {}
  RASTRUM_INLINE WideVector(const WideVector<T, 2>& xy, const T& z, const T& w)
      : x(xy.x), y(xy.y), z(z), w(w) {}
  RASTRUM_INLINE WideVector(const WideVector<T, 3>& xyz, const T& w) : x(xyz.x), y(xyz.y), z(xyz.z), w(w) {}
  RASTRUM_INLINE explicit WideVector(const T& all) : x(all), y(all), z(all), w(all) {}
  RASTRUM_INLINE WideVector(const glm::vec<4, typename T::Lane>& v) : x(v.x), y(v.y), z(v.z), w(v.w) {}

  RASTRUM_INLINE WideVector<T, 2> xy() const { return {x, y}; }
  RASTRUM_INLINE WideVector<T, 3> xyz() const { return {x, y, z}; }
  RASTRUM_INLINE WideVector<T, 3> rgb() const { return xyz(); }
};

using Vec2 = WideVector<Float, 2>;
using Vec3 = WideVector<Float, 3>;
using Vec4 = WideVector<Float, 4>;
using IVec2 = WideVector<Int, 2>;
using IVec3 = WideVector<Int, 3>;
using IVec4 = WideVector<Int, 4>;
using BVec2 = WideVector<Mask, 2>;
using BVec3 = WideVector<Mask, 3>;
using BVec4 = WideVector<Mask, 4>;

// A Float, an Int or a Mask, a vector of them, or a type derived from one.
template <class T>
concept HasLanes = requires { typename T::Component::Lane; };
// Those that are made of Floats, and of Ints.
template <class T>
concept Wide = std::same_as<typename T::Component, Float>;
template <class T>
concept WideInteger = std::same_as<typename T::Component, Int>;

template <class T>
inline constexpr int kComponentsOf = std::is_arithmetic_v<T> ? 1 : 0;
template <HasLanes T>
inline constexpr int kComponentsOf<T> = T::kComponents;
template <glm::length_t N, class Number>
inline constexpr int kComponentsOf<glm::vec<N, Number>> = N;

template <class... T>
inline constexpr int kMostComponents = std::max({kComponentsOf<T>...});

// Whether each component of a T can stand for a Float, an Int or a Mask.
template <class T, class Component>
inline constexpr bool kIsMadeOf = std::is_arithmetic_v<T> && std::is_convertible_v<T, Component>;
template <HasLanes T, class Component>
inline constexpr bool kIsMadeOf<T, Component> = std::is_same_v<typename T::Component, Component>;
template <glm::length_t N, class Number, class Component>
inline constexpr bool kIsMadeOf<glm::vec<N, Number>, Component> =
    std::is_same_v<typename Component::Lane, Number>;

// Vectors of one size and scalars, at least one of them wide.
template <class... T>
concept FitTogether = (HasLanes<T> || ...) && kMostComponents<T...> > 1 &&
                      ((kComponentsOf<T> == 1 || kComponentsOf<T> == kMostComponents<T...>) && ...);

template <class Component, class... T>
concept OperandsOf = FitTogether<T...> && (kIsMadeOf<T, Component> && ...);
template <class... T>
concept VectorOperands = OperandsOf<Float, T...>;

// The result of a function of such operands.
template <class... T>
using VectorOf = WideVector<Float, kMostComponents<T...>>;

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

// These extend a function of one, two or three Floats, Ints or Masks to vectors of them.

#define RASTRUM_ON_VECTOR(T, name)                                    \
  template <class A>                                                  \
    requires OperandsOf<T, A>                                         \
  RASTRUM_INLINE auto name(const A& a) {                              \
    using Result = WideVector<decltype(name(T())), kComponentsOf<A>>; \
    RASTRUM_COMPONENTWISE(Result, i, name(component<i>(a)));          \
  }

#define RASTRUM_ON_TWO_VECTORS(T, name)                                             \
  template <class A, class B>                                                       \
    requires OperandsOf<T, A, B>                                                    \
  RASTRUM_INLINE auto name(const A& a, const B& b) {                                \
    using Result = WideVector<decltype(name(T(), T())), kMostComponents<A, B>>;     \
    RASTRUM_COMPONENTWISE(Result, i, name(T(component<i>(a)), T(component<i>(b)))); \
  }

#define RASTRUM_ON_THREE_VECTORS(T, name)                                                               \
  template <class A, class B, class C>                                                                  \
    requires OperandsOf<T, A, B, C>                                                                     \
  RASTRUM_INLINE auto name(const A& a, const B& b, const C& c) {                                        \
    using Result = WideVector<T, kMostComponents<A, B, C>>;                                             \
    RASTRUM_COMPONENTWISE(Result, i, name(T(component<i>(a)), T(component<i>(b)), T(component<i>(c)))); \
  }

// Choosing

template <class Condition, class A, class B>
concept ChoiceOperands =
    FitTogether<Condition, A, B> && kIsMadeOf<Condition, Mask> &&
    ((kIsMadeOf<A, Float> && kIsMadeOf<B, Float>) || (kIsMadeOf<A, Int> && kIsMadeOf<B, Int>));

// The condition is one Mask for all components, or a vector of them.
template <class Condition, class A, class B>
  requires ChoiceOperands<Condition, A, B>
RASTRUM_INLINE auto select(const Condition& condition, const A& yes, const B& no) {
  using T = std::conditional_t<kIsMadeOf<A, Float> && kIsMadeOf<B, Float>, Float, Int>;
  using Result = WideVector<T, kMostComponents<Condition, A, B>>;
  RASTRUM_COMPONENTWISE(Result, i,
                        select(Mask(component<i>(condition)), T(component<i>(yes)), T(component<i>(no))));
}

// Compound assignment, for whatever has the operator.

template <class T>
inline constexpr bool kHasCompoundAssignment = HasLanes<T>;

#define RASTRUM_COMPOUND(name, operation)    \
  template <class A, class B>                \
    requires kHasCompoundAssignment<A>       \
  RASTRUM_INLINE A& name(A& a, const B& b) { \
    return a = a operation b;                \
  }

RASTRUM_COMPOUND(operator+=, +)
RASTRUM_COMPOUND(operator-=, -)
RASTRUM_COMPOUND(operator*=, *)
RASTRUM_COMPOUND(operator/=, /)
RASTRUM_COMPOUND(operator%=, %)
RASTRUM_COMPOUND(operator&=, &)
RASTRUM_COMPOUND(operator|=, |)
RASTRUM_COMPOUND(operator^=, ^)
RASTRUM_COMPOUND(operator<<=, <<)
RASTRUM_COMPOUND(operator>>=, >>)

#undef RASTRUM_COMPOUND

RASTRUM_WIDE_END
}  // namespace rastrum
