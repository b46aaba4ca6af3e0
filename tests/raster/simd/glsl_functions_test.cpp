// GLSL's built-in functions on wide values. This source is compiled once for each SIMD target.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "raster/simd/glsl.h"
#include "tests/raster/simd/agreement.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace glsl {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

constexpr Domain kExact{.low = -9, .high = 9, .tolerance = 0};
constexpr Domain kAnyInteger{.low = INT32_MIN, .high = INT32_MAX, .octaves = 32, .tolerance = 0};

// Small operands too, whose results must be as good for their size.
constexpr Domain relativeWithin(double low, double high, int octaves = 12) {
  return {.low = low, .high = high, .octaves = octaves, .floor = 0};
}

static_assert(WideInteger<Int> && WideInteger<IVec3> && !Wide<Int> && !Wide<IVec3> && !Wide<BVec2>);
static_assert(sizeof(IVec3) == 3 * sizeof(Int));
template <class A, class B>
concept Multiplies = requires(A a, B b) { a* b; };
static_assert(!Multiplies<Vec2, Vec3> && !Multiplies<Vec2, IVec2> && !Multiplies<IVec2, float> &&
              !Multiplies<Mat3x2, Vec2> && !Multiplies<Mat3x2, Mat3x2>);

void trigonometry() {
  checkLikeGlm<Vec2>(OF(radians(a) + degrees(b)));
  checkLikeGlm<Vec2>(OF(sin(a)), {-10, 10});
  checkLikeGlm<Vec2>(OF(cos(a)), {-10, 10});
  checkLikeGlm<Vec2>(OF(tan(a)), relativeWithin(-1.4, 1.4));
  checkLikeGlm<Vec2>(OF(asin(a)), {-1, 1});
  checkLikeGlm<Vec2>(OF(acos(a)), {-1, 1});
  checkLikeGlm<Vec2>(OF(atan(a)), relativeWithin(-99, 99));
  checkLikeGlm<Vec2>(OF(atan(a, b)));
}

void exponentials() {
  checkLikeGlm<Vec2>(OF(exp2(a)), relativeWithin(-30, 30, 0));
  checkLikeGlm<Vec2>(OF(log2(a)), {.low = 1, .high = 256, .octaves = 16});
  checkLikeGlm<Vec2>(OF(log(a) + inversesqrt(b)), {1, 9});
  checkLikeGlm<Vec2>(OF(sinh(a)), relativeWithin(-16, 16));
  checkLikeGlm<Vec2>(OF(cosh(a)), relativeWithin(-16, 16));
  checkLikeGlm<Vec2>(OF(tanh(a)), relativeWithin(-999, 999, 20));
  checkLikeGlm<Vec2>(OF(asinh(a)), relativeWithin(-8, 8));
  checkEqual<Float>(OF(asinh(a)), OF(std::asinh(a)), relativeWithin(-1e38, 1e38, 120));
  checkLikeGlm<Vec2>(OF(acosh(a)), {1, 3});
  checkEqual<Float>(OF(acosh(a)), OF(std::acosh(a)), relativeWithin(1e37, 1e38, 120));
  checkLikeGlm<Vec2>(OF(atanh(a)), relativeWithin(-1, 1, 5));
}

void commonFunctions() {
  checkLikeGlm<Vec4>(OF(trunc(a) + ceil(b) * sign(c)), kExact);
  checkLikeGlm<Vec2>(OF(roundEven(floor(a) / 2.0)), kExact);
  checkLikeGlm<Vec3, float>(OF(mod(a, b)), {1, 9});
  checkLikeGlm<Float, Vec3>(OF(step(a, b)));
  checkLikeGlm<float, Float, Vec2>(OF(smoothstep(a - 3, b + 3, c)));
  checkLikeGlm<glm::vec3, glm::vec3, Vec3>(OF(mix(a, b, c)));
  checkLikeGlm<Vec2, Vec2, glm::vec2>(OF(mix(a, b, c)));
  checkLikeGlm<glm::vec2, glm::vec2, Float>(OF(mix(a, b, c)));
  checkLikeGlm<glm::vec3, glm::vec3, Float>(OF(mix(a, b, c < 0)), kExact);
  checkLikeGlm<Vec3, glm::vec3, Vec3>(OF(mix(a, b, lessThan(a, c))), kExact);
  checkLikeGlm<Vec3>(OF(mix(a, b, glm::bvec3(true, false, true))), kExact);

  Vec2 whole;
  const Vec2 fraction = modf(Vec2(-2.75F, 7.5F), whole);
  CHECK(all(all(equal(fraction, glm::vec2(-0.75F, 0.5F)))));
  CHECK(all(all(equal(whole, glm::vec2(-2, 7)))));
}

void nanAndInfinity() {
  const Vec4 special(kNan, -kNan, -kInfinity, std::numeric_limits<float>::max());
  CHECK(all(all(equal(isnan(special), glm::bvec4(true, true, false, false)))));
  CHECK(all(all(equal(isinf(special), glm::bvec4(false, false, true, false)))));
  CHECK(all(mix(kNan, 3, Mask(true)) == 3));
  for (const float source : {kNan, -kNan, 0.0F, -0.0F, 2.0F, -2.0F})
    CHECK(all(flipSign(5, source) == (source < 0 ? -5 : 5)));
}

void geometry() {
  checkLikeGlm<Vec2, glm::vec2>(OF(distance(a, b)));
  checkLikeGlm<Vec4>(OF(normalize(a) * length(b)));
  checkLikeGlm<Vec3, glm::vec3, Vec3>(OF(faceforward(a, b, c)));
  checkLikeGlm<glm::vec4, Vec4>(OF(reflect(a, b)), {-1, 1});
  checkLikeGlm<Vec2>(OF(refract(normalize(a), normalize(b), 0.75)));
  checkEqual<Float>(OF(distance(a, b) * normalize(c)), OF(std::copysign(a - b, c)));
  checkEqual<Float>(OF(reflect(a, 1) + refract(1, normalize(b), 0.5F)), OF(-a - std::copysign(1, b)));
  CHECK(all(length(refract(Vec2(0.8F, -0.6F), glm::vec2(0, 1), 1.5F)) == 0));
  CHECK(all(reflect(Vec3(1, -2, 3), {0, 1, 0}).y == 2));

  // In a quad, the lane's number grows by 1 to the right and by 2 upwards.
  const Float ramp = toFloat(laneNumber());
  CHECK(all(all(equal(fwidth(Vec2(ramp, -5 * ramp)), glm::vec2(3, 15)))));
}

void relations() {
  checkLikeGlm<Vec2>(OF(lessThanEqual(floor(a), floor(b))));
  checkLikeGlm<Vec2>(OF(greaterThan(floor(a), floor(b))));
  checkLikeGlm<IVec2>(OF(lessThan(a, b)));
  checkLikeGlm<IVec2, glm::ivec2>(OF(greaterThanEqual(a, b)));
  checkLikeGlm<IVec3>(OF(any(equal(a, b))));
  checkLikeGlm<IVec4>(OF(all(notEqual(a, b))));
  checkEqual<Vec2>(OF(lessThan(a, c) & not(lessThan(a, b))), OF(lessThan(a, c) && not_(lessThan(a, b))));
}

int32_t quotientOf(int64_t a, int64_t b) { return b == 0 ? 0 : int32_t(a / b); }
int32_t remainderOf(int64_t a, int64_t b) { return int32_t(b == 0 ? a : a % b); }

void integers() {
  checkLikeGlm<IVec3, glm::ivec3, Int>(OF((-a * b + c) ^ (~a & 12) ^ ((b - a) | 1)), kExact);
  checkLikeGlm<IVec4>(OF(min(abs(a), b) + max(a, 2) * sign(c) + clamp(b, -3, 4)), kExact);
  checkLikeGlm<IVec2>(OF(a / b + 100 * (a % c)), {1, 30});
  checkLikeGlm<IVec2>(OF(mix(a, b, lessThan(b, c))), kExact);
  checkEqual<Int>(OF(a / b), OF(quotientOf(a, b)), kAnyInteger);
  checkEqual<Int>(OF(a % b), OF(remainderOf(a, b)), kAnyInteger);
  checkEqual<Int>(OF(a << b), OF(a << (b & 31)), kAnyInteger);
  checkEqual<IVec2>(OF(a >> b), OF(a >> (b & 31)), kAnyInteger);
  checkEqual<Int>(OF(shiftInZeros(a, b)), OF(uint32_t(a) >> (b & 31)), kAnyInteger);
  checkEqual<Vec3, IVec3>(OF(toFloat(toInt(a) + b)), OF(glm::ivec3(a) + b), kExact);
  checkEqual<Vec2>(OF(intBitsToFloat(floatBitsToInt(a) & INT32_MAX)), OF(abs(a)), kExact);

  for (const int32_t a : {INT32_MIN, INT32_MIN + 1, -1, 0, INT32_MAX - 1, INT32_MAX}) {
    for (const int32_t b : {INT32_MIN, -2, -1, 0, 1, INT32_MAX})
      CHECK(all((Int(a) / b == quotientOf(a, b)) & (Int(a) % b == remainderOf(a, b))));
  }

  IVec2 v{5, 6};
  ((((v += 4) <<= 3) %= 50) |= 1) ^= IVec2{2, 4};
  CHECK(all(all(equal(v, glm::ivec2(21, 27)))));
}

void matrices() {
  checkLikeGlm<Mat3x2, Vec3>(OF(a * b));
  checkLikeGlm<Mat2, glm::vec2>(OF(a * b + c * a));
  checkLikeGlm<glm::mat2, Vec2>(OF(a * b));
  checkLikeGlm<glm::mat4x3, Vec4, Vec3>(OF(a * b));
  checkLikeGlm<Vec3, glm::mat2x3>(OF(a * b));
  checkLikeGlm<Mat3x2, Mat4x3>(OF(a * b));
  checkLikeGlm<glm::mat2, Mat2>(OF(a * b - b * a));
  checkLikeGlm<Mat2x3, glm::mat2x3, Float>(OF(-matrixCompMult(a, b) + b * c + a / 4.0));
  checkLikeGlm<Mat2x4>(OF(transpose(a)), kExact);
  checkLikeGlm<Vec3, glm::vec2>(OF(outerProduct(a, b)));
  checkEqual<Vec2, Float>(OF(Mat3(Mat2(a.x, a.y, b, 7))), OF(glm::dmat2(a.x, a.y, b, 7)), kExact);

  Mat2 m(Vec2(1, 2), glm::vec2(3, 4));
  (m *= m) += 1;
  CHECK(all(all(equal(m[1], glm::vec2(16, 23)))));
}

// A strong diagonal keeps the matrix far from singular.
template <class Matrix>
Matrix regular(const Matrix& m) {
  return m + Matrix(9);
}

void inverses() {
  checkLikeGlm<Mat2>(OF(inverse(regular(a))), {.floor = 0.1});
  checkLikeGlm<Mat3>(OF(inverse(regular(a))), {.floor = 0.1});
  checkLikeGlm<Mat4>(OF(inverse(regular(a))), {.floor = 0.1});
  checkLikeGlm<Mat4>(OF(determinant(a)), {-1, 1});
}

// Section 2.1.2 of OpenGL ES 3.0, with 65536 in the place of infinity.
float halfMagnitude(int bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  return exponent == 0 ? std::ldexp(float(fraction), -24) : std::ldexp(float(1024 + fraction), exponent - 25);
}

void halfFloats() {
  constexpr int kInfinite = 0x7c00, kSign = 0x8000;
  int misses = 0;
  for (int half = 0; half < kInfinite; ++half) {
    const float value = halfMagnitude(half), midway = (value + halfMagnitude(half + 1)) / 2;
    const Int sign = (laneNumber() & 1) * kSign;
    const Float unit = select(sign == 0, 1.0F, -1.0F);
    misses +=
        any(floatBitsToInt(halfToFloat(half | sign | laneNumber() << 28)) != floatBitsToInt(value * unit));
    const std::pair<float, int> roundings[]{{value, half},
                                            {std::nextafter(midway, 0.0F), half},
                                            {midway, half + half % 2},
                                            {std::nextafter(midway, kInfinity), half + 1}};
    for (const auto& [from, to] : roundings) misses += any(floatToHalf(from * unit) != (to | sign));
  }
  for (int nan = kInfinite + 1; nan < kSign; ++nan) {
    misses += any(floatBitsToInt(halfToFloat(nan)) != (0x7fc00000 | nan << 13));
    misses += any(floatToHalf(intBitsToFloat(laneNumber() << 31 | 0x7f800000 | nan)) != 0x7e00);
  }
  CHECK(misses == 0);
  CHECK(all(halfToFloat(kSign | kInfinite) == -kInfinity));
  CHECK(all(packHalf2x16({1e30F, -kInfinity}) == 0xfc007c00));
  CHECK(all(all(equal(unpackHalf2x16(0xc0003c00), glm::vec2(1, -2)))));
}

// GLSL lets a tie go either way. Ours go to even, and GLM's away from zero.
uint32_t packed(glm::vec2 v, float lowest, float scale) {
  const glm::vec2 scaled = clamp(v, lowest, 1.0F) * scale;
  return uint16_t(std::lrint(scaled.x)) | uint32_t(std::lrint(scaled.y)) << 16;
}

void packing() {
  checkEqual<Vec2>(OF(packSnorm2x16(a)), OF(packed(a, -1, 32767)), {.tolerance = 0});
  checkEqual<Vec2>(OF(packUnorm2x16(a)), OF(packed(a, 0, 65535)), {.tolerance = 0});
  checkEqual<Int>(OF(unpackSnorm2x16(a)), OF(glm::unpackSnorm2x16(a)), {INT32_MIN, INT32_MAX});
  checkEqual<Int>(OF(unpackUnorm2x16(a)), OF(glm::unpackUnorm2x16(a)), {INT32_MIN, INT32_MAX});
  CHECK(all(all(equal(unpackSnorm2x16(0x7fff8000), glm::vec2(-1, 1)))));
}

}  // namespace glsl
RASTRUM_WIDE_END

// The cases are registered out here, where the code runs on any CPU.
#define WIDE_TEST_CASE(rule, function)                                        \
  TEST_CASE(rule " (" DOCTEST_TOSTR(RASTRUM_TARGET) ")" *                     \
            doctest::skip(std::ranges::count(supportedSimd(), kSimd) == 0)) { \
    glsl::function();                                                         \
  }

WIDE_TEST_CASE("trigonometric functions are within two millionths of the C library's", trigonometry)
WIDE_TEST_CASE("exponential and hyperbolic functions are within two millionths of the C library's",
               exponentials)
WIDE_TEST_CASE("common functions take any mixture of scalars, uniforms and wide vectors", commonFunctions)
WIDE_TEST_CASE("NaN and infinity are told apart, and a NaN's sign decides nothing", nanAndInfinity)
WIDE_TEST_CASE("geometric functions follow GLSL at every size", geometry)
WIDE_TEST_CASE("vector relations answer for each component of each lane", relations)
WIDE_TEST_CASE("integer operators follow C++, and have a result for every divisor and shift", integers)
WIDE_TEST_CASE("wide matrices multiply as GLM's do, and mix with them", matrices)
WIDE_TEST_CASE("inverses and determinants of wide matrices are GLM's", inverses)
WIDE_TEST_CASE("every half float converts exactly, and floats round to the nearest even one", halfFloats)
WIDE_TEST_CASE("normalized pairs are packed with the first in the low half", packing)

}  // namespace rastrum::test
