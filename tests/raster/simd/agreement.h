// Runs one expression on wide values and, lane by lane, on GLM's doubles, which lead to <cmath>.
#pragma once

#include <doctest/doctest.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/glm.hpp>
#include <map>
#include <string>

#include "raster/simd/glsl.h"
#include "tests/raster/support/random.h"

namespace rastrum::test {

// Operands lie from low to high, and are then halved up to `octaves` times.
struct Domain {
  double low = -2, high = 2;
  int octaves = 0;
  // The error may be tolerance * (floor + |expected|).
  double tolerance = 2e-6, floor = 1;
};

using Components = std::array<double, 16>;
using LaneComponents = std::array<Components, kLanes>;

// All of a comparison that needs no wide type.
class Comparison {
 public:
  Comparison(std::string name, const Domain& domain) : name_(std::move(name)), domain_(domain) {}

  LaneComponents draw(bool isUniform, bool isInteger) {
    LaneComponents drawn;
    for (Components& lane : drawn) {
      for (double& value : lane) {
        const double share = random_.real(0, 1) + random_.real(0, 1) * 0x1p-24;
        value = std::ldexp(std::lerp(domain_.low, domain_.high, share), -random_.between(0, domain_.octaves));
        value = isInteger ? std::trunc(value) : float(value);
      }
    }
    if (isUniform) drawn.fill(Components(drawn[0]));
    return drawn;
  }

  void add(const Components& found, const Components& expected) {
    for (size_t i = 0; i < found.size(); ++i) {
      const double allowed = domain_.tolerance * (domain_.floor + std::abs(expected[i]));
      if (!(std::abs(found[i] - expected[i]) <= allowed) && misses_++ == 0)
        FAIL_CHECK(name_, " gives ", found[i], ", not ", expected[i]);
      digest_ = std::rotl(digest_, 7) * 1000003 + std::bit_cast<uint64_t>(found[i]);
    }
  }

  // The first target to get here sets the bits that the others must have.
  void checkSameBits() const {
    static std::map<std::string, uint64_t> first;
    CHECK_MESSAGE(first.try_emplace(name_, digest_).first->second == digest_, name_);
  }

 private:
  std::string name_;
  Domain domain_;
  Random random_{1};
  int misses_ = 0;
  uint64_t digest_ = 0;
};

RASTRUM_WIDE_BEGIN

// What stands for a T in one lane of the reference.
template <class T>
struct Reference {
  using Type = std::conditional_t<WideInteger<T> || std::is_integral_v<T>, int32_t, double>;
};
template <class T, int N>
struct Reference<WideVector<T, N>> {
  using Type = glm::vec<N, typename Reference<T>::Type>;
};
template <class T, int N>
struct Reference<glm::vec<N, T>> : Reference<WideVector<T, N>> {};
template <int C, int R>
struct Reference<WideMatrix<C, R>> {
  using Type = glm::mat<C, R, double>;
};
template <int C, int R>
struct Reference<glm::mat<C, R, float>> : Reference<WideMatrix<C, R>> {};

// Wide values and GLM's are both arrays of their components.
template <class T>
struct Layout {
  using Plain = typename Reference<T>::Type;
  static constexpr bool kIsInteger = kIsMadeOf<Plain, Int>, kIsUniform = alignof(T) < alignof(Float);
  using Number = std::conditional_t<kIsInteger, int32_t, float>;
  using PlainNumber = std::conditional_t<kIsInteger, int32_t, double>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a scalar has one.
  static constexpr size_t kCount = sizeof(Plain) / sizeof(PlainNumber), kWidth = kIsUniform ? 1 : kLanes;

  static T wide(const LaneComponents& from) {
    std::array<Number, kCount * kWidth> numbers;
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = Number(from[i % kWidth][i / kWidth]);
    T value;
    std::memcpy(static_cast<void*>(&value), numbers.data(), sizeof(T));
    return value;
  }

  static Plain plain(const Components& from) {
    std::array<PlainNumber, kCount> numbers;
    for (size_t i = 0; i < kCount; ++i) numbers[i] = PlainNumber(from[i]);
    return std::bit_cast<Plain>(numbers);
  }

  static Components components(const T& value, int lane) {
    std::array<Lanes<Number>, kCount> numbers;
    std::memcpy(static_cast<void*>(numbers.data()), &value, sizeof(T));
    Components result{};
    for (size_t i = 0; i < kCount; ++i) result[i] = numbers[i][lane];
    return result;
  }

  static Components components(const Plain& value) {
    Components result{};
    std::ranges::copy(std::bit_cast<std::array<PlainNumber, kCount>>(value), result.begin());
    return result;
  }
};

template <class Function>
struct Expression {
  const char* text;
  int line;
  Function function;
};
template <class Function>
Expression(const char*, int, Function) -> Expression<Function>;

// An expression in the operands a, b and c.
#define OF(...)                                                                                              \
  Expression {                                                                                               \
    #__VA_ARGS__, __LINE__,                                                                                  \
        []([[maybe_unused]] const auto& a, [[maybe_unused]] const auto& b, [[maybe_unused]] const auto& c) { \
          return __VA_ARGS__;                                                                                \
        }                                                                                                    \
  }

template <class T>
auto masksAsNumbers(const T& value) {
  if constexpr (kIsMadeOf<T, Mask>) {
    return select(value, 1.0F, 0.0F);
  } else {
    return value;
  }
}

template <class A, class B = A, class C = B, class Tested, class Expected>
void checkEqual(const Expression<Tested>& tested, const Expression<Expected>& expected,
                const Domain& domain = {}) {
  Comparison comparison("line " + std::to_string(tested.line) + ": " + tested.text, domain);
  for (uint32_t turn = 0; turn < seeds(12); ++turn) {
    const LaneComponents a = comparison.draw(Layout<A>::kIsUniform, Layout<A>::kIsInteger),
                         b = comparison.draw(Layout<B>::kIsUniform, Layout<B>::kIsInteger),
                         c = comparison.draw(Layout<C>::kIsUniform, Layout<C>::kIsInteger);
    auto found = masksAsNumbers(tested.function(Layout<A>::wide(a), Layout<B>::wide(b), Layout<C>::wide(c)));
    using Result = Layout<decltype(found)>;
    for (int lane = 0; lane < kLanes; ++lane) {
      const typename Result::Plain right(
          expected.function(Layout<A>::plain(a[lane]), Layout<B>::plain(b[lane]), Layout<C>::plain(c[lane])));
      comparison.add(Result::components(found, lane), Result::components(right));
    }
  }
  comparison.checkSameBits();
}

template <class A, class B = A, class C = B, class Tested>
void checkLikeGlm(const Expression<Tested>& tested, const Domain& domain = {}) {
  checkEqual<A, B, C>(tested, tested, domain);
}

RASTRUM_WIDE_END
}  // namespace rastrum::test
