#include <doctest/doctest.h>

#include <climits>
#include <cmath>
#include <glm/glm.hpp>
#include <random>

#include "tests/glsl/support/cpp_formulas.h"
#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

std::vector<glm::vec4> randomVectors(float low, float high) {
  std::mt19937 random(1);
  std::vector<glm::vec4> vectors(64);
  for (glm::vec4& vector : vectors)
    for (int component = 0; component < 4; ++component)
      vector[component] = low + (high - low) * float(random() % 4096) / 4096;
  return vectors;
}

// `expected` works in doubles, with the C library's or GLM's functions.
void checkFormula(const std::string& expression, float low, float high, glm::dvec4 (*expected)(glm::dvec4)) {
  INFO(expression);
  const std::vector<glm::vec4> inputs = randomVectors(low, high),
                               results = Kernel::ofFloats(expression).onFloats(inputs);
  for (size_t lane = 0; lane < inputs.size(); ++lane)
    for (int component = 0; component < 4; ++component)
      REQUIRE(results[lane][component] == doctest::Approx(expected(inputs[lane])[component]).epsilon(3e-5));
}

// The same words are both GLSL and C++.
#define CHECK_FORMULA(low, high, ...)                                                                       \
  checkFormula(#__VA_ARGS__, low, high, [](glm::dvec4 v) {                                                  \
    using namespace glm;                                                                                    \
    using std::sin, std::cos, std::tan, std::asin, std::acos, std::sinh, std::cosh, std::tanh, std::asinh,  \
        std::acosh, std::atanh;                                                                             \
    using std::exp, std::log, std::exp2, std::log2, std::sqrt, std::pow, std::floor, std::ceil, std::trunc; \
    using vec2 [[maybe_unused]] = dvec2;                                                                    \
    using vec3 [[maybe_unused]] = dvec3;                                                                    \
    using mat2 [[maybe_unused]] = dmat2;                                                                    \
    using mat3 [[maybe_unused]] = dmat3;                                                                    \
    using mat2x3 [[maybe_unused]] = dmat2x3;                                                                \
    [[maybe_unused]] const double x = v.x, y = v.y, z = v.z, w = v.w;                                       \
    return dvec4(__VA_ARGS__);                                                                              \
  })

TEST_CASE("Built-in functions follow their formulas") {
  CHECK_FORMULA(-1.4F, 1.4F, sin(x * 5.0), cos(y * 5.0), tan(z), atan(w, x));
  CHECK_FORMULA(-0.99F, 0.99F, asin(x), acos(y), atanh(z), degrees(w) + radians(x));
  CHECK_FORMULA(-4, 4, sinh(x), cosh(y), tanh(z), asinh(w));
  CHECK_FORMULA(1, 9, exp(x), log(y), exp2(z), log2(w) + acosh(x));
  CHECK_FORMULA(0.1F, 2, pow(x, y), pow(z, 13.0), sqrt(w), inversesqrt(x));
  CHECK_FORMULA(-9, 9, floor(x) + ceil(y), trunc(z) * sign(w), fract(x), mod(y, 2.5));
  CHECK_FORMULA(-2, 2, clamp(x, -1.0, 0.5), mix(x, y, z), step(x, y), smoothstep(-1.0, 1.5, w));
  CHECK_FORMULA(-2, 2, cross(vec3(v), vec3(w, z, x)), distance(vec2(x, y), vec2(z, w)));
  CHECK_FORMULA(-2, 2, faceforward(v, v * v, v - 1.0) + reflect(v, normalize(v + 3.0)));
  CHECK_FORMULA(-2, 2, mat2x3(x, y, z, w, 1, 2) * vec2(w, x), determinant(mat3(x, y, z, w, 1, 2, z, 3, y)));
  CHECK_FORMULA(-1, 1, inverse(mat2(3, x, y, 4)) * vec2(z, w),
                vec3(v) * transpose(outerProduct(vec2(x, w), vec3(v))));
}

TEST_CASE("GLSL gets the very bits that C++ shaders get, on every target") {
  const std::vector<glm::vec4> inputs = randomVectors(-3, 3);
  for (const CppFormula& formula :
       dispatch(bestSimd(), []<Simd target>() { return cppFormulas<target>(); })) {
    INFO(formula.glsl);
    std::vector<glm::vec4> expected(inputs.size());
    std::ranges::transform(inputs, expected.begin(), formula.evaluate);
    for (const bool isOptimized : {false, true}) {
      const Kernel kernel = Kernel::ofFloats(formula.glsl, {.optimizesAtOnce = isOptimized});
      for (Renderer* renderer : renderersOfAllTargets())
        CHECK(kernel.onFloats(inputs, *renderer) == expected);
    }
  }
}

TEST_CASE("No division, shift or conversion of integers traps, in lanes or among uniforms") {
  Kernel kernel(R"(uniform ivec2 pair;
    ivec4 compute(ivec4 given) {
      ivec2 p = given.z == 0 ? given.xy : pair;
      int quotient = given.z == 0 ? given.x / given.y : pair.x / pair.y;
      return ivec4(quotient, uint(p.x) % uint(p.y), 1 << p.y, int(float(p.x) * 4.0));
    })");
  constexpr int kLargestFloat = 0x7fffff80;
  const std::vector<std::pair<glm::ivec2, glm::ivec4>> cases{
      {{7, 0}, {7, 7, 1, 28}},
      {{INT_MIN, -1}, {INT_MIN, INT_MIN, INT_MIN, INT_MIN}},
      {{INT_MAX, 33}, {INT_MAX / 33, INT_MAX % 33, 2, kLargestFloat}},
      {{-7, 2}, {-3, 1, 4, -28}}};
  for (Renderer* renderer : renderersOfAllTargets()) {
    for (const auto& [pair, expected] : cases) {
      kernel.uniforms = {pair.x, pair.y};
      CHECK(kernel({{pair, 0, 0}, {0, 1, 1, 0}}, *renderer) == std::vector{expected, expected});
    }
  }
}

TEST_CASE("Two numbers are packed into a word as section 8.4 says") {
  const Kernel kernel(R"(ivec4 compute(ivec4 given) {
    vec2 pair = vec2(given.xy) / 4.0;
    uint halves = packHalf2x16(pair);
    return ivec4(halves, packUnorm2x16(pair), packSnorm2x16(pair), unpackHalf2x16(halves) == pair);
  })");
  CHECK(kernel({{4, -8, 0, 0}})[0] == glm::ivec4(0xc000'3c00, 0x0000'ffff, 0x8001'7fff, 1));
  CHECK(kernel({{1, 3, 0, 0}})[0] == glm::ivec4(0x3a00'3400, 0xbfff'4000, 0x5fff'2000, 1));
}

TEST_CASE("modf() splits a number in two, each with its sign") {
  const Kernel kernel = Kernel::ofFloats("modf(v.xy, v.zw), v.zw");
  CHECK(kernel.onFloats({{2.25F, -3.5F, 0, 0}})[0] == glm::vec4(0.25F, -0.5F, 2, -3));
}

}  // namespace
}  // namespace rastrum::test
