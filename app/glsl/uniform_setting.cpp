#include "app/glsl/uniform_setting.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "raster/error.h"
#include "raster/shader_source.h"
#include "scene/text/tokenizer.h"
#include "scene/text/typed_value.h"

namespace rastrum {
namespace {

size_t offsetOfScalar(const glsl::Uniform& uniform, int element, int column, int row) {
  if (uniform.isRowMajor) std::swap(column, row);
  return uniform.offset + element * uniform.arrayStride + column * uniform.matrixStride +
         row * sizeof(int32_t);
}

std::vector<double> hexColorOf(std::string_view text) {
  uint32_t bytes = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || std::from_chars(&text[1], end, bytes, 16).ptr != end)
    throw Error("'{}' is not a colour such as #ff8000", text);
  return {(bytes >> 16) / 255.0, (bytes >> 8 & 255) / 255.0, (bytes & 255) / 255.0};
}

// A comment that is not in that form is only a comment.
void followComment(UniformSetting& setting, std::string_view comment) try {
  const std::string_view range = comment.substr(0, comment.find('='));
  const std::vector<std::string_view> words = split(range, " \t/");
  const auto limits = std::ranges::find_if(words, [](std::string_view word) { return !word.empty(); });
  if (limits != words.end()) {
    const size_t dots = limits->find("..");
    if (dots == std::string_view::npos) return;
    std::tie(setting.least, setting.most) =
        std::pair(parseNumber(limits->substr(0, dots)), parseNumber(limits->substr(dots + 2)));
  }
  std::string value;
  for (const std::string_view word :
       split(comment.substr(std::min(range.size() + 1, comment.size())), " \t;")) {
    if (!value.empty() && !value.ends_with(',') && !word.starts_with(',')) break;  // The rest is a remark.
    value += word;
  }
  if (!value.empty()) setting.set(value);
} catch (const Error&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace

UniformSetting::UniformSetting(const glsl::Interface& interface, const glsl::Uniform& uniform, int element,
                               const GlslOutline::Declaration* declaration)
    : name(uniform.arraySize > 0 ? fmt::format("{}[{}]", uniform.name, element) : uniform.name),
      uniform(&uniform),
      element(element),
      provided(providedAs(uniform, interface)) {
  // OpenGL would start each at 0, which leaves most pictures black.
  const glsl::Type& type = uniform.type;
  const bool isFloat = type.scalar == glsl::Scalar::Float;
  if (type.columns == 1)
    value[0] = glm::vec4(type.scalar == glsl::Scalar::Bool ? 0 : isFloat && !isColor() ? 0.5F : 1);
  if (!isFloat) most = 10;
  if (isFloat && type.rows > 1 && !isColor()) least = -1;

  if (declaration != nullptr && declaration->hasInitializer) {
    const ShaderVariable variable{.scalar = ShaderVariable::Scalar(type.scalar)};
    for (int column = 0; column < type.columns; ++column)
      for (int row = 0; row < type.rows; ++row)
        value[column][row] = float(variable.numberIn(
            interface.initialUniforms[offsetOfScalar(uniform, element, column, row) / sizeof(int32_t)]));
    widenRange();
  }
  if (declaration != nullptr) followComment(*this, declaration->comment);
  if (!wasSet && type.columns == 1 && least < most) value[0] = glm::clamp(value[0], least, most);
  wasSet = false;
}

bool UniformSetting::isColor() const {
  const std::string lower = lowerCase(name);
  const glsl::Type& type = uniform->type;
  return type.scalar == glsl::Scalar::Float && type.columns == 1 && type.rows >= 3 &&
         std::ranges::any_of(
             std::array{"color", "colour", "tint", "albedo", "ambient", "diffuse", "specular"},
             [&](const char* word) { return lower.find(word) != std::string::npos; });
}

void UniformSetting::set(std::string_view text) {
  static constexpr std::string_view kOffAndOn[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
  constexpr int kLargestWhole = 1 << 24;  // That a float holds.
  const glsl::Type& type = uniform->type;
  std::vector<double> numbers;
  if (text.starts_with('#')) numbers = hexColorOf(text);
  for (const std::string_view word : split(numbers.empty() ? text : "", ","))
    numbers.push_back(
        type.scalar == glsl::Scalar::Bool ? parseChoice(word, kOffAndOn) % 2
        : type.scalar == glsl::Scalar::Float
            ? parseNumber(word)
            : parseWholeIn(word, type.scalar == glsl::Scalar::Int ? -kLargestWhole : 0, kLargestWhole));
  const size_t wanted = size_t(type.columns) * type.rows;
  if (numbers.size() == 1 && type.columns == 1) numbers.assign(wanted, double{numbers[0]});
  if (numbers.size() == 3 && wanted == 4 && isColor()) numbers.push_back(1);
  if (numbers.size() != wanted) throw Error("{} takes {} number{}", name, wanted, wanted > 1 ? "s" : "");
  for (int scalar = 0; scalar < int(wanted); ++scalar)
    value[scalar / type.rows][scalar % type.rows] = float(numbers[scalar]);
  wasSet = true;
  widenRange();
}

void UniformSetting::widenRange() {
  for (int row = 0; row < uniform->type.rows; ++row) {
    if (value[0][row] < least) least = 2 * std::min(value[0][row], 0.0F);
    if (value[0][row] > most) most = 2 * std::max(value[0][row], 0.0F);
  }
}

void UniformSetting::write(const glm::mat4& numbers, std::span<std::byte> storage) const {
  const glsl::Type& type = uniform->type;
  for (int column = 0; column < type.columns; ++column)
    for (int row = 0; row < type.rows; ++row) {
      const float number = numbers[column][row];
      const int32_t word = type.scalar == glsl::Scalar::Float  ? std::bit_cast<int32_t>(number)
                           : type.scalar == glsl::Scalar::Bool ? int32_t(number != 0)
                                                               : int32_t(std::lround(number));
      std::memcpy(&storage[offsetOfScalar(*uniform, element, column, row)], &word, sizeof word);
    }
}

}  // namespace rastrum
