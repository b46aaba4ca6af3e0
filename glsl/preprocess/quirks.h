// glslang refuses some valid shaders. These changes to the tokens let it take them.
#pragma once

#include <unordered_set>

#include "glsl/preprocess/tokens.h"

namespace rastrum::glsl {

// It declares the functions of extensions that are not enabled, such as average(), and a shader could then
// not use those names. They are disguised by making their last letter the other case.
void disguiseName(Token& token, int version);
void restoreNames(char* text);

// It does not count `;` or `{}` as the statement that a switch's last label needs.
void followLabelsWithStatements(std::vector<Token>& code);

// The other way round, it takes `invariant gl_FrontFacing` (GLSL ES 1.00, section 4.6.4).
void refuseInvariantFacing(const std::vector<Token>& code);

// It cannot work out some built-in functions, such as transpose(), while it parses. A constant that needs one
// is made a variable. The optimizers fold it later.
class UnfoldableConstants {
 public:
  void dropConst(std::vector<Token>& code);

 private:
  std::unordered_set<std::string_view> names_;  // Of those that are variables now.
};

}  // namespace rastrum::glsl
