// #define, #undef, and the expansion of macros. The rules are those of C++.
#pragma once

#include <deque>
#include <unordered_map>

#include "glsl/preprocess/tokens.h"

namespace rastrum::glsl {

// What #line has made of the lines that follow it.
struct Numbering {
  int lineOffset = 0, file = 0;
};

class Macros {
 public:
  explicit Macros(const Numbering& numbering);

  // `words` are those after the directive's name, and start with the macro's.
  void define(Tokens words);
  void undefine(const Token& name);
  void predefine(std::string_view name, int value);
  bool isDefined(std::string_view name) const { return macros_.contains(name); }

  // In a condition, `defined NAME` becomes 0 or 1.
  std::vector<Token> expand(Tokens tokens, bool isCondition = false);

 private:
  struct Macro {
    bool takesArguments = false;
    std::vector<std::string_view> parameters;
    std::vector<Token> body;
    bool isPredefined = false;
    bool isOpen = false;  // Its expansion is being read, and may not expand it again.
  };
  class Input;
  using Arguments = std::vector<std::vector<Token>>;

  static Tokens readParameters(Macro& macro, const Token& name, Tokens words);
  static Arguments readArguments(Input& input, const Token& name, const Macro& macro);
  Token readDefined(Input& input, int line) const;
  std::vector<Token> substitute(const Token& name, const Macro& macro, const Arguments& arguments,
                                bool isCondition);
  void requireUnreserved(const Token& name) const;
  void spend(size_t tokens, int line);
  Token makeToken(std::string text, int line);

  const Numbering& numbering_;
  std::unordered_map<std::string_view, Macro> macros_;
  std::deque<std::string> madeTexts_;
  size_t tokensRead_ = 0;
  int depth_ = 0;
};

}  // namespace rastrum::glsl
