#include "app/glsl/syntax.h"

#include <algorithm>

namespace rastrum {
namespace {

using TokenKind = CodeToken::Kind;

constexpr std::string_view kCodeKeywords[] = {
    "attribute", "auto",      "break",    "case",      "centroid", "class",     "const",
    "constexpr", "continue",  "default",  "discard",   "do",       "else",      "enum",
    "false",     "flat",      "for",      "highp",     "if",       "in",        "inline",
    "inout",     "invariant", "layout",   "lowp",      "mediump",  "namespace", "noperspective",
    "nullptr",   "out",       "override", "precision", "return",   "smooth",    "static",
    "struct",    "switch",    "template", "this",      "true",     "uniform",   "using",
    "varying",   "while"};

bool isCodeDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isInCodeWord(char letter) {
  return isCodeDigit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

bool namesType(std::string_view word) {
  constexpr std::string_view kTypes[] = {"void",   "bool",  "int", "uint", "float",
                                         "double", "Float", "Int", "Mask"};
  // These are followed by a size or a kind.
  constexpr std::string_view kFamilies[] = {"vec",  "ivec", "uvec",    "bvec",     "mat",      "Vec",
                                            "IVec", "Mat",  "sampler", "isampler", "usampler", "Sampler"};
  return std::ranges::count(kTypes, word) > 0 || std::ranges::any_of(kFamilies, [&](std::string_view family) {
           const std::string_view rest = word.substr(std::min(family.size(), word.size()));
           return word.starts_with(family) && !rest.empty() &&
                  (isCodeDigit(rest[0]) || rest.starts_with("Cube"));
         });
}

// The first token of what is left of a line.
CodeToken nextCodeToken(std::string_view rest, bool& isInComment) {
  const auto whileTrue = [&](const auto& belongs) {
    return rest.substr(0, std::find_if_not(rest.begin() + 1, rest.end(), belongs) - rest.begin());
  };
  if (isInComment || rest.starts_with("/*")) {
    const size_t end = rest.find("*/", isInComment ? 0 : 2);
    isInComment = end == std::string_view::npos;
    return {TokenKind::Comment, isInComment ? rest : rest.substr(0, end + 2)};
  }
  if (rest.starts_with("//")) return {TokenKind::Comment, rest};
  const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
  if (isBlank(rest[0])) return {TokenKind::Blank, whileTrue(isBlank)};
  if (rest[0] == '#') return {TokenKind::Directive, whileTrue(isInCodeWord)};
  if (rest[0] == '"')
    return {TokenKind::Literal, rest.substr(0, std::min(rest.find('"', 1), rest.size()) + 1)};
  if (isCodeDigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && isCodeDigit(rest[1])))
    return {TokenKind::Literal, whileTrue([](char letter) { return isInCodeWord(letter) || letter == '.'; })};
  // The bytes of one letter in UTF-8 stay together.
  if (!isInCodeWord(rest[0]))
    return {TokenKind::Symbol, whileTrue([](char byte) { return (byte & 0xc0) == 0x80; })};

  const std::string_view word = whileTrue(isInCodeWord);
  return {std::ranges::count(kCodeKeywords, word) > 0 ? TokenKind::Keyword
          : namesType(word)                           ? TokenKind::Type
          : rest.substr(word.size()).starts_with('(') ? TokenKind::Function
                                                      : TokenKind::Name,
          word};
}

}  // namespace

Rgba8 CodeToken::color() const {
  switch (kind) {
    case Kind::Comment: return {140, 204, 140, 255};
    case Kind::Directive:
    case Kind::Keyword: return {215, 160, 255, 255};
    case Kind::Type: return {95, 215, 225, 255};
    case Kind::Function: return {135, 185, 255, 255};
    case Kind::Literal: return {255, 175, 115, 255};
    default: return {230, 233, 240, 255};
  }
}

std::vector<CodeLine> tokenizeCode(std::string_view text) {
  std::vector<CodeLine> lines;
  for (bool isInComment = false; !text.empty();) {
    std::string_view rest = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(rest.size() + 1, text.size()));
    for (CodeLine& line = lines.emplace_back(); !rest.empty(); rest.remove_prefix(line.back().text.size()))
      line.push_back(nextCodeToken(rest, isInComment));
  }
  return lines;
}

}  // namespace rastrum
