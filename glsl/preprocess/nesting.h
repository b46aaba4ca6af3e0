// glslang recurses through types and expressions while it parses. What is too deep for that must be refused
// before, from the tokens alone.
#pragma once

#include <unordered_map>

#include "glsl/preprocess/tokens.h"

namespace rastrum::glsl {

class NestingCheck {
 public:
  // Takes each token of the code in turn. Throws a SourceFault.
  void follow(const Token& token);

 private:
  struct OpenStruct {
    std::string_view name;
    int members = 0;
    int membersOfType = 0;  // Of the type in the declaration that is being read.
  };

  void followBrackets(const Token& token);
  void followStructs(const Token& token);

  std::vector<int> operators_{0};  // For each open bracket, those in its latest expression.
  int allOperators_ = 0;
  std::vector<OpenStruct> structs_;
  std::unordered_map<std::string_view, int> membersOf_;
  std::string_view previous_;
};

}  // namespace rastrum::glsl
