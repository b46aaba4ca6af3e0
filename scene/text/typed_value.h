// Values as a person types them. An error says what was expected.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace rastrum {

// The parts between any of the separators. An empty text has none.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// A finite number, in any locale.
double parseNumber(std::string_view text);
double parseNumberIn(std::string_view text, double least, double most);
int parseWholeIn(std::string_view text, int least, int most);

// The position of `text` among `choices`, in any letter case.
int parseChoice(std::string_view text, std::span<const std::string_view> choices);

}  // namespace rastrum
