#include "tests/glsl/support/cpp_formulas.h"

#include "raster/simd/glsl.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

Vec4 series(const Vec4& v) { return {sin(v.x), atan(v.y, v.x), pow(abs(v.z), v.w), tanh(v.w)}; }

Vec4 geometry(const Vec4& v) {
  return refract(normalize(v), reflect(v, Vec4(v.w, v.z, v.x, v.y)), v.x * 0.25F);
}

Vec4 matrices(const Vec4& v) {
  const Mat4 m{v, Vec4(v.y, v.w, v.x, v.z), v * v, abs(v) + 1};
  return inverse(m) * v + v * (m * m) * determinant(m);
}

template <Vec4 (*kFormula)(const Vec4&)>
glm::vec4 inOneLane(glm::vec4 given) {
  const Vec4 result = kFormula(Vec4(given));
  return {lanes(result.x)[0], lanes(result.y)[0], lanes(result.z)[0], lanes(result.w)[0]};
}

}  // namespace
RASTRUM_WIDE_END

template <>
std::vector<test::CppFormula> test::cppFormulas<kSimd>() {
  const std::string m = "mat4(v, v.ywxz, v * v, abs(v) + 1.0)";
  return {
      {"sin(x), atan(y, x), pow(abs(z), w), tanh(w)", inOneLane<series>},
      {"refract(normalize(v), reflect(v, v.wzxy), x * 0.25)", inOneLane<geometry>},
      {"inverse(" + m + ") * v + v * (" + m + " * " + m + ") * determinant(" + m + ")", inOneLane<matrices>}};
}

}  // namespace rastrum
