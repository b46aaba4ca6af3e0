// Precedence climbing, on 32-bit integers that wrap.
#include "glsl/preprocess/expression.h"

#include <algorithm>
#include <charconv>
#include <memory>

#include "glsl/limits.h"

namespace rastrum::glsl {
namespace {

struct BinaryOperator {
  std::string_view text;
  int precedence;
  int64_t (*apply)(int64_t, int64_t);
};

#define RASTRUM_OPERATOR(op, precedence) \
  {#op, precedence, [](int64_t a, int64_t b) -> int64_t { return a op b; }}
constexpr BinaryOperator kOperators[] = {
    RASTRUM_OPERATOR(||, 1), RASTRUM_OPERATOR(&&, 2), RASTRUM_OPERATOR(|, 3),  RASTRUM_OPERATOR(^, 4),
    RASTRUM_OPERATOR(&, 5),  RASTRUM_OPERATOR(==, 6), RASTRUM_OPERATOR(!=, 6), RASTRUM_OPERATOR(<, 7),
    RASTRUM_OPERATOR(>, 7),  RASTRUM_OPERATOR(<=, 7), RASTRUM_OPERATOR(>=, 7), RASTRUM_OPERATOR(<<, 8),
    RASTRUM_OPERATOR(>>, 8), RASTRUM_OPERATOR(+, 9),  RASTRUM_OPERATOR(-, 9),  RASTRUM_OPERATOR(*, 10),
    RASTRUM_OPERATOR(/, 10), RASTRUM_OPERATOR(%, 10)};
#undef RASTRUM_OPERATOR

// Where `counts` is false, && or || has already decided, and neither an unknown name nor 1 / 0 is a fault.
struct Evaluator {
  int32_t expression(int lowestPrecedence, bool counts, int depth) {
    int32_t value = operand(counts, depth);
    while (!rest.empty()) {
      const BinaryOperator* op = std::ranges::find(kOperators, rest[0].text, &BinaryOperator::text);
      if (op == std::end(kOperators) || op->precedence < lowestPrecedence) break;
      take();
      const bool isDecided = op->text == (value != 0 ? "||" : "&&");
      int32_t right = expression(op->precedence + 1, counts && !isDecided, depth + 1);
      if (op->text == "<<" || op->text == ">>") right &= 31;
      if (right == 0 && (op->text == "/" || op->text == "%")) {
        if (counts) throw SourceFault(line, "a division by zero");
        right = 1;
      }
      value = int32_t(op->apply(value, right));
    }
    return value;
  }

  int32_t operand(bool counts, int depth) {
    if (depth > kMaxNesting) throw SourceFault(line, "an expression is nested over {} deep", kMaxNesting);
    const Token token = take();
    if (token == "+") return operand(counts, depth + 1);
    if (token == "-") return int32_t(-int64_t(operand(counts, depth + 1)));
    if (token == "~") return ~operand(counts, depth + 1);
    if (token == "!") return operand(counts, depth + 1) == 0 ? 1 : 0;
    if (token == "(") {
      const int32_t value = expression(1, counts, depth + 1);
      if (take() != ")") throw SourceFault(line, "a `(` has no `)`");
      return value;
    }
    if (!token.isName()) return integer(token.text);
    if (counts) throw SourceFault(line, "`{}` is not defined", token.text);
    return 0;
  }

  int32_t integer(std::string_view text) const {
    std::string_view digits = text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    const int base = digits.starts_with("0x") || digits.starts_with("0X") ? 16
                     : digits.starts_with('0')                            ? 8
                                                                          : 10;
    if (base == 16) digits.remove_prefix(2);
    uint32_t value = 0;
    const char *const first = std::to_address(digits.begin()), *const last = first + digits.size();
    const auto [end, error] = std::from_chars(first, last, value, base);
    if (error != std::errc() || end != last) throw SourceFault(line, "`{}` is no integer of 32 bits", text);
    return int32_t(value);
  }

  Token take() {
    if (rest.empty()) throw SourceFault(line, "an expression ends too soon");
    const Token token = rest[0];
    rest = rest.subspan(1);
    return token;
  }

  Tokens& rest;
  int line;
};

}  // namespace

int32_t takeExpression(Tokens& tokens, int line) { return Evaluator{tokens, line}.expression(1, true, 0); }

}  // namespace rastrum::glsl
