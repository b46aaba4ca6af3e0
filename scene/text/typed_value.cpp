#include "scene/text/typed_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "raster/error.h"

namespace rastrum {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; !text.empty() && start <= text.size(); start += parts.back().size() + 1)
    parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
  return parts;
}

double parseNumber(std::string_view text) {
  std::string_view digits = text.substr(std::min(text.find_first_not_of(" +"), text.size()));
  digits = digits.substr(0, digits.find_last_not_of(' ') + 1);
  double number = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (failure != std::errc() || end != digits.data() + digits.size() || !std::isfinite(number))
    throw Error("'{}' is not a number", text);
  return number;
}

double parseNumberIn(std::string_view text, double least, double most) {
  const double number = parseNumber(text);
  if (number < least || number > most) throw Error("{} is not between {} and {}", text, least, most);
  return number;
}

int parseWholeIn(std::string_view text, int least, int most) {
  const double number = parseNumberIn(text, least, most);
  if (number != std::floor(number)) throw Error("{} is not a whole number", text);
  return int(number);
}

int parseChoice(std::string_view text, std::span<const std::string_view> choices) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  for (size_t index = 0; index < choices.size(); ++index)
    if (std::ranges::equal(text, choices[index], {}, lower, lower)) return int(index);
  throw Error("'{}' is not one of {}", text, fmt::join(choices, ", "));
}

}  // namespace rastrum
