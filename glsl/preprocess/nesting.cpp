#include "glsl/preprocess/nesting.h"

#include <algorithm>
#include <utility>

#include "glsl/limits.h"

namespace rastrum::glsl {

void NestingCheck::follow(const Token& token) {
  followBrackets(token);
  followStructs(token);
  previous_ = token.text;
}

void NestingCheck::followBrackets(const Token& token) {
  // The tree's own depth is checked once it is built. This only has to keep the building within the stack.
  constexpr int kMaxOperators = 8 * kMaxTreeDepth;
  const bool closes = token == ")" || token == "]" || token == "}";
  if (closes || token == "," || token == ";") allOperators_ -= std::exchange(operators_.back(), 0);
  if (closes && operators_.size() > 1) operators_.pop_back();
  if (token == "[" || token == "." || std::string_view("+-*/%<>=!~&|^?").find(token.text[0]) != std::string_view::npos) {
    ++operators_.back();
    if (++allOperators_ > kMaxOperators) throw SourceFault(token.line, "an expression has over {} operators", kMaxOperators);
  }
  if (token == "(" || token == "[" || token == "{") operators_.push_back(0);
  if (operators_.size() > kMaxNesting) throw SourceFault(token.line, "brackets are nested over {} deep", kMaxNesting);
}

// Thirty structs that each hold two of the last have a billion members.
void NestingCheck::followStructs(const Token& token) {
  if (token == "struct") return structs_.push_back({});
  if (structs_.empty()) return;
  OpenStruct& open = structs_.back();
  if (previous_ == "struct" && token.isName()) {
    open.name = token.text;
  } else if (const auto known = membersOf_.find(token.text); known != membersOf_.end()) {
    open.membersOfType = std::max(open.membersOfType, known->second);
  } else if (token == "," || token == ";") {
    open.members += 1 + open.membersOfType;
    if (token == ";") open.membersOfType = 0;
    if (open.members > kMaxStructMembers)
      throw SourceFault(token.line, "a struct has over {} members, with those of its members", kMaxStructMembers);
  } else if (token == "}") {
    const int members = membersOf_[open.name] = std::max(membersOf_[open.name], open.members);
    structs_.pop_back();
    if (!structs_.empty()) structs_.back().membersOfType = members;
  }
}

}  // namespace rastrum::glsl
