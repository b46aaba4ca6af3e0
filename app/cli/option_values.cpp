#include "app/cli/option_values.h"

#include <array>
#include <vector>

namespace rastrum {

using namespace std::string_view_literals;

double parsePositive(std::string_view text) {
  const double number = parseNumber(text);
  if (number <= 0) throw Error("{} is not above 0", text);
  return number;
}

glm::ivec2 parseSize(std::string_view text) {
  const auto parts = split(text, "xX,");
  if (parts.size() != 2) throw Error("'{}' is not a size such as 1920x1080", text);
  return {parseWholeIn(parts[0], 1, kMaxImageSide), parseWholeIn(parts[1], 1, kMaxImageSide)};
}

glm::ivec2 parsePixel(std::string_view text) {
  const auto parts = split(text, ",");
  if (parts.size() != 2) throw Error("'{}' is not a pixel such as 320,240", text);
  return {parseWholeIn(parts[0], 0, kMaxImageSide - 1), parseWholeIn(parts[1], 0, kMaxImageSide - 1)};
}

glm::dvec3 parsePoint(std::string_view text) {
  const auto parts = split(text, ",");
  if (parts.size() != 3) throw Error("'{}' is not three numbers such as 0,1.5,-4", text);
  return {parseNumber(parts[0]), parseNumber(parts[1]), parseNumber(parts[2])};
}

glm::vec4 parseColor(std::string_view text) {
  const auto parts = split(text, ",");
  if (parts.size() != 3 && parts.size() != 4)
    throw Error("'{}' is not r,g,b or r,g,b,a with numbers from 0 to 1", text);
  glm::vec4 color(1);
  for (int i = 0; i < std::ssize(parts); ++i) color[i] = float(parseNumberIn(parts[i], 0, 1));
  return color;
}

glm::dvec3 parseAxis(std::string_view text) {
  constexpr std::array kNames{"x"sv, "y"sv, "z"sv, "+x"sv, "+y"sv, "+z"sv, "-x"sv, "-y"sv, "-z"sv};
  const int choice = parseChoice(text, kNames);
  glm::dvec3 axis(0);
  axis[choice % 3] = choice < 6 ? 1 : -1;
  return axis;
}

int parseSamples(std::string_view text) { return parseChoice(text, std::array{"1"sv, "4"sv}) == 0 ? 1 : 4; }

Shading parseShading(std::string_view text) { return Shading(parseChoice(text, kShadingNames)); }

Simd parseSimd(std::string_view text) {
  return Simd(parseChoice(
      text, std::array{name(Simd::Sse4), name(Simd::Avx2), name(Simd::Avx512), name(Simd::Neon)}));
}

}  // namespace rastrum
