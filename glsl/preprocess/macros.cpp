#include "glsl/preprocess/macros.h"

#include <algorithm>

#include "glsl/limits.h"

namespace rastrum::glsl {

// The tokens still to be read. An expansion is put in front of them, and so is read again.
class Macros::Input {
 public:
  explicit Input(Tokens tokens) : reversed_(tokens.rbegin(), tokens.rend()) {}
  ~Input() {
    for (const Expansion& expansion : open_) expansion.macro->isOpen = false;
  }

  bool isEmpty() const { return reversed_.empty(); }
  bool startsWith(std::string_view text) const { return !isEmpty() && reversed_.back() == text; }

  // At the end, one of no text.
  Token take() {
    for (; !open_.empty() && open_.back().tokensAfter >= reversed_.size(); open_.pop_back())
      open_.back().macro->isOpen = false;
    if (isEmpty()) return {};
    const Token token = reversed_.back();
    reversed_.pop_back();
    return token;
  }

  void putInFront(Macro& macro, Tokens expansion) {
    macro.isOpen = true;
    open_.push_back({&macro, reversed_.size()});
    reversed_.insert(reversed_.end(), expansion.rbegin(), expansion.rend());
  }

 private:
  struct Expansion {
    Macro* macro;
    size_t tokensAfter;
  };

  std::vector<Token> reversed_;
  std::vector<Expansion> open_;
};

Macros::Macros(const Numbering& numbering) : numbering_(numbering) {
  predefine("__LINE__", 0);
  predefine("__FILE__", 0);
}

void Macros::predefine(std::string_view name, int value) {
  macros_[name] = {.body = {makeToken(std::to_string(value), 0)}, .isPredefined = true};
}

void Macros::requireUnreserved(const Token& name) const {
  const auto known = macros_.find(name.text);
  if (!name.isName() || name.text.starts_with("GL_") || name == "defined" ||
      (known != macros_.end() && known->second.isPredefined))
    throw SourceFault(name.line, "`{}` cannot name a macro of the shader's own", name.text);
}

// Returns the words after the list.
Tokens Macros::readParameters(Macro& macro, const Token& name, Tokens words) {
  macro.takesArguments = true;
  if (words.size() >= 2 && words[1] == ")") return words.subspan(2);
  for (size_t at = 1; at + 1 < words.size() && macro.parameters.size() < kMaxNesting; at += 2) {
    if (!words[at].isName() || std::ranges::count(macro.parameters, words[at].text) > 0) break;
    macro.parameters.push_back(words[at].text);
    if (words[at + 1] == ")") return words.subspan(at + 2);
    if (words[at + 1] != ",") break;
  }
  throw SourceFault(name.line, "the parameters of `{}` must be at most {} different names", name.text,
                    kMaxNesting);
}

void Macros::define(Tokens words) {
  const Token& name = words[0];
  requireUnreserved(name);
  Macro macro;
  words = words.subspan(1);
  if (!words.empty() && words[0] == "(" && !words[0].followsSpace) words = readParameters(macro, name, words);
  if (!words.empty() && (words.front() == "##" || words.back() == "##"))
    throw SourceFault(name.line, "## needs a token on each side");
  macro.body.assign(words.begin(), words.end());
  if (!words.empty()) macro.body[0].followsSpace = false;

  const Macro& known = macros_.try_emplace(name.text, macro).first->second;
  const auto isSame = [](const Token& a, const Token& b) {
    return a == b.text && a.followsSpace == b.followsSpace;
  };
  if (known.takesArguments != macro.takesArguments || known.parameters != macro.parameters ||
      !std::ranges::equal(known.body, macro.body, isSame))
    throw SourceFault(name.line, "`{}` already has another definition", name.text);
}

void Macros::undefine(const Token& name) {
  requireUnreserved(name);
  macros_.erase(name.text);
}

Token Macros::makeToken(std::string text, int line) {
  if (text.size() > kMaxNameLength) throw SourceFault(line, "a token has over {} characters", kMaxNameLength);
  spend(text.size(), line);
  return {madeTexts_.emplace_back(std::move(text)), line};
}

// Thirty macros that each name the next one twice are a billion tokens.
void Macros::spend(size_t tokens, int line) {
  tokensRead_ += tokens;
  if (tokensRead_ > kMaxTokens)
    throw SourceFault(line, "expanding the macros takes over {} tokens", kMaxTokens);
}

Token Macros::readDefined(Input& input, int line) const {
  Token name = input.take();
  const bool isEnclosed = name == "(";
  if (isEnclosed) name = input.take();
  if (!name.isName() || (isEnclosed && input.take() != ")"))
    throw SourceFault(line, "`defined` needs one name");
  return {isDefined(name.text) ? "1" : "0", line};
}

Macros::Arguments Macros::readArguments(Input& input, const Token& name, const Macro& macro) {
  input.take();
  Arguments arguments(1);
  for (int depth = 0;;) {
    if (input.isEmpty()) throw SourceFault(name.line, "the arguments of `{}` have no end", name.text);
    const Token token = input.take();
    if (token == "(") ++depth;
    if (token == ")" && depth-- == 0) break;
    if (token == "," && depth == 0)
      arguments.emplace_back();
    else
      arguments.back().push_back(token);
  }
  if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (arguments.size() != macro.parameters.size())
    throw SourceFault(name.line, "`{}` takes {} arguments, not {}", name.text, macro.parameters.size(),
                      arguments.size());
  return arguments;
}

std::vector<Token> Macros::substitute(const Token& name, const Macro& macro, const Arguments& arguments,
                                      bool isCondition) {
  if (name == "__LINE__") return {makeToken(std::to_string(name.line + numbering_.lineOffset), name.line)};
  if (name == "__FILE__") return {makeToken(std::to_string(numbering_.file), name.line)};
  const std::vector<Token>& body = macro.body;
  std::vector<Token> result;
  size_t operandStart = 0;  // Of the left side of a ##, which may be an empty argument.
  for (size_t at = 0; at < body.size(); ++at) {
    if (body[at] == "##") continue;
    const bool joinsLast = at > 0 && body[at - 1] == "##",
               joinsNext = at + 1 < body.size() && body[at + 1] == "##";
    const size_t parameter = std::ranges::find(macro.parameters, body[at].text) - macro.parameters.begin();
    std::vector<Token> piece;
    if (parameter == arguments.size())
      piece.push_back({body[at].text, name.line});
    else
      piece = joinsLast || joinsNext ? arguments[parameter] : expand(arguments[parameter], isCondition);
    spend(piece.size() + 1, name.line);

    if (!joinsLast) operandStart = result.size();
    if (result.size() > operandStart && !piece.empty()) {
      piece[0] = makeToken(fmt::format("{}{}", result.back().text, piece[0].text), name.line);
      if (!isOneToken(piece[0].text))
        throw SourceFault(name.line, "## makes `{}`, which is not one token", piece[0].text);
      result.pop_back();
    }
    result.insert(result.end(), piece.begin(), piece.end());
  }
  return result;
}

std::vector<Token> Macros::expand(Tokens tokens, bool isCondition) {
  if (tokens.empty()) return {};
  if (++depth_ > kMaxNesting)
    throw SourceFault(tokens[0].line, "macros are nested over {} deep", kMaxNesting);
  spend(tokens.size(), tokens[0].line);
  std::vector<Token> result;
  for (Input input(tokens); !input.isEmpty();) {
    Token token = input.take();
    if (isCondition && token == "defined") token = readDefined(input, token.line);
    const auto named = token.isName() ? macros_.find(token.text) : macros_.end();
    Macro* const macro = named == macros_.end() ? nullptr : &named->second;
    token.isExpanded |= macro != nullptr && macro->isOpen;
    if (macro == nullptr || token.isExpanded || (macro->takesArguments && !input.startsWith("("))) {
      result.push_back(token);
      continue;
    }
    const Arguments arguments = macro->takesArguments ? readArguments(input, token, *macro) : Arguments();
    input.putInFront(*macro, substitute(token, *macro, arguments, isCondition));
  }
  --depth_;
  return result;
}

}  // namespace rastrum::glsl
