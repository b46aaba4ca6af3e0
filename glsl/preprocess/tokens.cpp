#include "glsl/preprocess/tokens.h"

#include <algorithm>
#include <array>

namespace rastrum::glsl {
namespace {

constexpr std::array<std::string_view, 22> kLongOperators{
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
    "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Also makes every line end with one \n. Returns where in the result the joins are.
std::vector<size_t> joinLines(std::string& source) {
  std::vector<size_t> joins;
  std::string joined;
  for (size_t at = 0; at < source.size(); ++at) {
    if (source[at] != '\r' && source[at] != '\n') {
      joined += source[at];
      continue;
    }
    if (at > 0 && source[at - 1] == '\\') {
      joined.pop_back();
      joins.push_back(joined.size());
    } else {
      joined += '\n';
    }
    if (source[at] == '\r' && source[at + 1] == '\n') ++at;
  }
  source = std::move(joined) + '\n';
  return joins;
}

// Numbers are taken loosely, as in C: it is the parser that refuses `1.2.3`.
size_t tokenLength(std::string_view text) {
  const bool isNumber = isDigit(text[0]) || (text[0] == '.' && isDigit(text[1]));
  if (!isNumber && !isLetter(text[0])) {
    const auto found =
        std::ranges::find_if(kLongOperators, [&](auto each) { return text.starts_with(each); });
    return found == kLongOperators.end() ? 1 : found->size();
  }
  const bool isDecimal = isNumber && text[1] != 'x' && text[1] != 'X';
  for (size_t length = 1;; ++length) {
    const char c = text[length], before = text[length - 1];
    const bool isSign = (c == '+' || c == '-') && (before == 'e' || before == 'E');
    if (!isLetter(c) && !isDigit(c) && !(isDecimal && (c == '.' || isSign))) return length;
  }
}

// Of the space or the comment that the text starts with, or 0.
size_t blankLength(std::string_view text, int line) {
  if (text.starts_with("//")) return text.find('\n');
  if (!text.starts_with("/*")) return text.find_first_not_of(" \t\v\f");
  const size_t end = text.find("*/", 2);
  if (end == std::string_view::npos) throw SourceFault(line, "a comment has no end");
  return end + 2;
}

}  // namespace

bool Token::isName() const { return !text.empty() && isLetter(text[0]); }

bool isOneToken(std::string_view text) { return tokenLength(std::string(text) + '\n') == text.size(); }

std::vector<Token> tokenize(std::string& source) {
  const std::vector<size_t> joins = joinLines(source);
  auto nextJoin = joins.begin();
  std::vector<Token> tokens;
  Token next{.line = 1};
  for (size_t at = 0; at < source.size();) {
    for (; nextJoin != joins.end() && *nextJoin <= at; ++nextJoin) ++next.line;
    const std::string_view rest = std::string_view(source).substr(at);
    if (const size_t blank = blankLength(rest, next.line)) {
      next.line += int(std::ranges::count(rest.substr(0, blank), '\n'));
      next.followsSpace = true;
      at += blank;
      continue;
    }
    const bool endsLine = rest[0] == '\n';
    next.text = rest.substr(0, endsLine ? 0 : tokenLength(rest));
    tokens.push_back(next);
    at += endsLine ? 1 : next.text.size();
    next = {.line = next.line + (endsLine ? 1 : 0)};
  }
  return tokens;
}

}  // namespace rastrum::glsl
