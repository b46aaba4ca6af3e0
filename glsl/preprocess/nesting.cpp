#include "glsl/preprocess/nesting.h"

#include <algorithm>
#include <utility>

#include "glsl/limits.h"

namespace rastrum::glsl {
namespace {

// The tree's own depth is checked once it is built. This only has to keep the building within the stack.
constexpr int kMaxOperators = 4 * kMaxTreeDepth;

bool isAnyOf(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::ranges::find(texts, token.text) != texts.end();
}

bool canBeCalled(const Token& token) {
  return token == "]" || (token.isName() &&
                          !isAnyOf(token, {"case", "do", "else", "for", "if", "return", "switch", "while"}));
}

}  // namespace

void NestingCheck::follow(const Token& token) {
  followBrackets(token);
  followStructs(token);
  followConstants(token);
  previous_ = token;
}

void NestingCheck::followBrackets(const Token& token) {
  Bracket& open = brackets_.back();
  if (!open.holdsArguments && isAnyOf(token, {";", ",", ":"}) && ++open.separators > kMaxInScope)
    throw SourceFault(token.line, "a scope has over {} statements, declarations and labels", kMaxInScope);
  const bool closes = isAnyOf(token, {")", "]", "}"});
  if (closes || token == ";" || (token == "," && open.holdsArguments)) {
    operators_ -= std::exchange(open.operators, 0);
  } else if (token == "." ||
             std::string_view("+-*/%<>=!~&|^?,[").find(token.text[0]) != std::string_view::npos) {
    ++open.operators;
    if (++operators_ > kMaxOperators)
      throw SourceFault(token.line, "an expression has over {} operators", kMaxOperators);
  }
  if (closes && brackets_.size() > 1) brackets_.pop_back();
  if (isAnyOf(token, {"(", "[", "{"})) brackets_.push_back({token == "(" && canBeCalled(previous_)});
  if (brackets_.size() > kMaxNesting)
    throw SourceFault(token.line, "brackets are nested over {} deep", kMaxNesting);
}

// Thirty structs that each hold two of the last have a billion members.
void NestingCheck::followStructs(const Token& token) {
  if (token == "struct") return structs_.push_back({});
  if (structs_.empty()) return;
  const auto hold = [&](StructSize member) {
    OpenStruct& open = structs_.back();
    open.membersOfType = std::max(open.membersOfType, member.members);
    open.size.depth = std::max(open.size.depth, member.depth + 1);
    if (open.size.depth >= kMaxStructDepth)
      throw SourceFault(token.line, "structs are nested over {} deep", kMaxStructDepth);
  };
  OpenStruct& open = structs_.back();
  if (previous_ == "struct" && token.isName()) {
    open.name = token.text;
  } else if (const auto known = sizeOfStruct_.find(token.text); known != sizeOfStruct_.end()) {
    hold(known->second);
  } else if (token == "," || token == ";") {
    open.size.members += 1 + open.membersOfType;
    if (token == ";") open.membersOfType = 0;
    if (open.size.members > kMaxStructMembers)
      throw SourceFault(token.line, "a struct has over {} members, with those of its members",
                        kMaxStructMembers);
  } else if (token == "}") {
    StructSize& largest = sizeOfStruct_[open.name];  // Scopes are not told apart.
    largest = {std::max(largest.members, open.size.members), std::max(largest.depth, open.size.depth)};
    structs_.pop_back();
    if (!structs_.empty()) hold(largest);
  }
}

// The same can be done with constant structs that hold arrays.
void NestingCheck::followConstants(const Token& token) {
  if (token == "const") constant_ = OpenConstant{};
  if (!constant_) return;
  OpenConstant& open = *constant_;
  if (open.tokens > 0) {
    const auto named = tokensOfConstant_.find(token.text);
    open.tokens += named != tokensOfConstant_.end() && open.isStruct ? named->second : 1;
    if (open.tokens > kMaxScalarsInVariable)
      throw SourceFault(token.line, "the constant `{}` is too large", open.name);
  } else if (token == "=") {
    open.tokens = 1;
  } else if (sizeOfStruct_.contains(token.text)) {
    open.isStruct = true;
  } else if (token.isName() && previous_ != "[") {
    open.name = token.text;
  }
  if (token != ";") return;
  tokensOfConstant_[open.name] = open.tokens;
  constant_.reset();
}

}  // namespace rastrum::glsl
