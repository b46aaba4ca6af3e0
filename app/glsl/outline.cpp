#include "app/glsl/outline.h"

#include <algorithm>
#include <span>

#include "app/glsl/syntax.h"

namespace rastrum {
namespace {

// The statement has nothing that was in brackets.
void addDeclarations(std::span<const CodeToken> statement, std::string_view comment,
                     std::vector<GlslOutline::Declaration>& to) {
  constexpr std::string_view kStorages[] = {"uniform", "in", "out", "attribute", "varying"};
  const auto storage = std::ranges::find_first_of(statement, kStorages, {}, &CodeToken::text);
  const auto type = std::find_if(storage, statement.end(), [](const CodeToken& token) {
    return token.kind != CodeToken::Kind::Keyword;
  });
  for (auto token = type; statement.end() - token > 1; ++token) {
    if (token != type && token->text != ",") continue;
    to.push_back({.storage = std::string(storage->text),
                  .type = std::string(type->text),
                  .name = std::string(token[1].text),
                  .isFlat = std::ranges::count(statement, "flat", &CodeToken::text) > 0,
                  .hasInitializer = statement.end() - token > 2 && token[2].text == "=",
                  .comment = std::string(comment)});
  }
}

}  // namespace

GlslOutline::GlslOutline(std::string_view text) {
  std::vector<CodeToken> statement;
  int depth = 0;
  for (CodeLine& line : tokenizeCode(text)) {
    const std::string_view comment =
        !line.empty() && line.back().text.starts_with("//") ? line.back().text : "";
    std::erase_if(line, [](const CodeToken& token) { return token.kind <= CodeToken::Kind::Comment; });
    for (const CodeToken& token : line)
      if (token.isWord()) words.emplace(token.text);
    if (!line.empty() && line[0].kind == CodeToken::Kind::Directive) {
      for (size_t word = 1; line[0].text == "#version" && word < line.size(); ++word)
        version.append(word > 1 ? " " : "").append(line[word].text);
      continue;
    }
    for (const CodeToken& token : line) {
      const char first = token.text[0];
      if (first == '(' || first == '[' || first == '{') ++depth;
      if (depth == 0 && first != ';') statement.push_back(token);
      if (first == ')' || first == ']' || first == '}') --depth;
      if (depth == 0 && first == ';')
        addDeclarations(statement, &token == &line.back() ? comment : "", declarations);
      if (depth == 0 && (first == ';' || first == '}')) statement.clear();
    }
  }
}

const GlslOutline::Declaration* GlslOutline::find(std::string_view name) const {
  const auto found = std::ranges::find(declarations, name, &Declaration::name);
  return found == declarations.end() ? nullptr : &*found;
}

}  // namespace rastrum
