// Source text as the tokens that the preprocessor works on (GLSL ES 3.00, sections 3.1 to 3.4).
#pragma once

#include <fmt/core.h>

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace rastrum::glsl {

struct Token {
  std::string_view text;
  int line = 0;  // In the source as it was given, whatever #line says.
  bool followsSpace = false;
  bool isExpanded = false;  // It named a macro within that macro's own expansion, and so stays as it is.

  bool isName() const;
  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::span<const Token>;

// What is wrong with the source, and where.
struct SourceFault : std::runtime_error {
  template <class... Values>
  SourceFault(int line, fmt::format_string<Values...> message, Values&&... values)
      : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)), line(line) {}

  int line;
};

// Joins the lines of `source` that end with a backslash, and drops comments. The tokens refer to `source`.
// A line's end is a token of no text.
std::vector<Token> tokenize(std::string& source);

bool isOneToken(std::string_view text);

}  // namespace rastrum::glsl
