// glslang recurses through types and expressions, and copies constants, while it parses. What is too deep or
// too large for that must be refused before, from the tokens alone.
#pragma once

#include <optional>
#include <unordered_map>

#include "glsl/preprocess/tokens.h"

namespace rastrum::glsl {

class NestingCheck {
 public:
  // Takes each token of the code in turn. Throws a SourceFault.
  void follow(const Token& token);

 private:
  struct Bracket {
    bool holdsArguments = false;  // Its commas are no operators.
    int operators = 0;            // In its latest expression.
    int separators = 0;
  };
  struct StructSize {
    int members = 0, depth = 0;  // With those of the structs in it.
  };
  struct OpenStruct {
    std::string_view name;
    StructSize size;
    int membersOfType = 0;  // Of the type in the declaration that is being read.
  };
  struct OpenConstant {
    std::string_view name;
    bool isStruct = false;
    int tokens = 0;  // Of its initializer. For a struct, with those of the constants that it names.
  };

  void followBrackets(const Token& token);
  void followStructs(const Token& token);
  void followConstants(const Token& token);

  Token previous_;
  std::vector<Bracket> brackets_{Bracket{}};
  int operators_ = 0;  // In all those.
  std::vector<OpenStruct> structs_;
  std::unordered_map<std::string_view, StructSize> sizeOfStruct_;
  std::optional<OpenConstant> constant_;
  std::unordered_map<std::string_view, int> tokensOfConstant_;
};

}  // namespace rastrum::glsl
