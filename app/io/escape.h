// Keeps text from steering a terminal. Names come from other people's files, and may hold anything.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace rastrum {

// Spells a control character, line break or bidirectional control as \u001b, and a byte that is not UTF-8 as
// \x9b. JSON reads the first form as the same character, so an escaped line of JSON keeps its value.
void appendEscaped(fmt::memory_buffer& line, std::string_view text);
std::string escaped(std::string_view text);

}  // namespace rastrum
