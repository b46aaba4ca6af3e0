#include "tests/glsl/support/random_program.h"

#include <fmt/format.h>

#include <cmath>
#include <random>
#include <vector>

namespace rastrum::test {
namespace {

constexpr int kVariables = 4, kArrayLength = 4, kDeepest = 4;

// The global variables of one lane.
struct Lane {
  glm::uvec4 given, uniforms;
  std::array<uint32_t, kVariables> variables{};
  std::array<uint32_t, kArrayLength> array{};
  std::vector<uint32_t> counters;  // One for each loop in the text.
};

enum class Flow : uint8_t { Onward, Break, Continue, Return, Discard };

// A piece of source, and what it does.
template <class Result>
struct Piece {
  std::string text;
  std::function<Result(Lane&)> run;
};
using Expression = Piece<uint32_t>;
using Condition = Piece<bool>;
using Statement = Piece<Flow>;

struct Scope {
  int depth = 0;
  bool inLoop = false, mayBreak = false;
  std::vector<int> counters;
};

class Generator {
 public:
  Generator(uint32_t seed, bool mayDiscard) : random_(seed), mayDiscard_(mayDiscard) {}

  RandomProgram program() {
    std::string source =
        "uniform ivec4 u; uniform highp isampler2D table;\nivec4 g; int v0, v1, v2, v3, a[4];\n";
    for (int index = 0; index < 3; ++index) {
      functions_.push_back(sequence({.depth = index == 2 ? 0 : 2}, index == 2 ? 5 : 3));
      source += fmt::format("void f{}() {}", index, functions_.back().text);
    }
    source += R"(ivec4 compute(ivec4 given) {
      g = given; v0 = v1 = v2 = v3 = 0; a = int[](0, 0, 0, 0);
      f2();
      return ivec4(v0, v1, v2, v3 + a[0] + 3 * a[1] + 5 * a[2] + 7 * a[3]);
    })";
    return {source,
            [main = functions_.back().run, loops = loops_](glm::ivec4 given,
                                                           glm::ivec4 uniforms) -> std::optional<glm::ivec4> {
              Lane lane{.given = given, .uniforms = uniforms, .counters = std::vector<uint32_t>(loops)};
              if (main(lane) == Flow::Discard) return std::nullopt;
              const auto &v = lane.variables, &a = lane.array;
              return glm::ivec4(v[0], v[1], v[2], v[3] + a[0] + 3 * a[1] + 5 * a[2] + 7 * a[3]);
            }};
  }

 private:
  int below(size_t limit) { return int(random_() % limit); }

  Expression leaf(const Scope& scope) {
    const int which = below(4);
    switch (below(scope.counters.empty() ? 5 : 7)) {
      case 0: return {fmt::format("g[{}]", which), [=](Lane& lane) { return lane.given[which]; }};
      case 1: return {fmt::format("u[{}]", which), [=](Lane& lane) { return lane.uniforms[which]; }};
      case 2: return {fmt::format("{}", which + 1), [=](Lane&) { return which + 1; }};
      case 3:
      case 4: return {fmt::format("v{}", which), [=](Lane& lane) { return lane.variables[which]; }};
      default: {
        const int loop = scope.counters[below(scope.counters.size())];
        return {fmt::format("i{}", loop), [=](Lane& lane) { return lane.counters[loop]; }};
      }
    }
  }

  Expression expression(const Scope& scope, int depth = 2) {
    if (depth == 0 || below(3) == 0) return leaf(scope);
    const Expression a = expression(scope, depth - 1), b = expression(scope, depth - 1);
    const auto of = [&](const char* pattern, auto function) -> Expression {
      return {fmt::format(fmt::runtime(pattern), a.text, b.text),
              [=, a = a.run, b = b.run](Lane& lane) { return uint32_t(function(a(lane), b(lane))); }};
    };
    using U = uint32_t;
    switch (below(11)) {
      case 0: return of("({} + {})", [](U x, U y) { return x + y; });
      case 1: return of("({} - {})", [](U x, U y) { return x - y; });
      case 2: return of("({} * {})", [](U x, U y) { return x * y; });
      case 3: return of("({} ^ {})", [](U x, U y) { return x ^ y; });
      case 4: return of("({} / (({} & 7) + 1))", [](U x, U y) { return int32_t(x) / int32_t((y & 7) + 1); });
      case 5: return of("({} >> ({} & 3))", [](U x, U y) { return int32_t(x) >> (y & 3); });
      case 6:
        return of("int(sqrt(float({} & 255)) * float({} & 15))",
                  [](U x, U y) { return std::sqrt(float(x & 255)) * float(y & 15); });
      case 7:
        return of("texelFetch(table, ivec2(({} + {}) & 7, 0), 0).x",
                  [](U x, U y) { return RandomProgram::texel(int((x + y) & 7)); });
      case 8:
        return of("ivec4({0}, 1, {1}, 3)[{1} & 3]", [](U x, U y) { return std::array{x, 1U, y, 3U}[y & 3]; });
      case 9:
        return {fmt::format("a[{} & 3]", a.text),
                [a = a.run](Lane& lane) { return lane.array[a(lane) & 3]; }};
      default: {
        const Condition test = condition(scope, 0);
        return {
            fmt::format("({} ? {} : {})", test.text, a.text, b.text),
            [test = test.run, a = a.run, b = b.run](Lane& lane) { return test(lane) ? a(lane) : b(lane); }};
      }
    }
  }

  Condition condition(const Scope& scope, int depth = 1) {
    if (depth > 0 && below(5) == 0) {
      const Condition a = condition(scope, depth - 1), b = condition(scope, depth);
      const bool needsBoth = below(2) == 0;
      return {fmt::format("({} {} {})", a.text, needsBoth ? "&&" : "||", b.text),
              [=, a = a.run, b = b.run](Lane& lane) {
                return needsBoth ? a(lane) && b(lane) : a(lane) || b(lane);
              }};
    }
    const Expression a = expression(scope, depth);
    const uint32_t limit = below(3) + 1;
    return {fmt::format("(({} & 3) < {})", a.text, limit),
            [=, a = a.run](Lane& lane) { return (a(lane) & 3) < limit; }};
  }

  Statement assignment(const Scope& scope) {
    const Expression value = expression(scope), index = leaf(scope);
    if (below(5) == 0)
      return {fmt::format("a[{} & 3] = {};\n", index.text, value.text),
              [index = index.run, value = value.run](Lane& lane) {
                lane.array[index(lane) & 3] = value(lane);
                return Flow::Onward;
              }};
    const int variable = below(kVariables);
    const bool adds = below(3) != 0;
    return {fmt::format("v{} {} {};\n", variable, adds ? "+=" : "=", value.text),
            [=, value = value.run](Lane& lane) {
              lane.variables[variable] = value(lane) + (adds ? lane.variables[variable] : 0);
              return Flow::Onward;
            }};
  }

  Statement jump(const Scope& scope) {
    const int choice = below(8);
    const auto leave = [](const char* text, Flow flow) {
      return Statement{text, [=](Lane&) { return flow; }};
    };
    if (choice < 3 && scope.mayBreak) return leave("break;\n", Flow::Break);
    if (choice < 6 && scope.inLoop) return leave("continue;\n", Flow::Continue);
    if (choice == 6) return leave("return;\n", Flow::Return);
    if (choice == 7 && mayDiscard_) return leave("discard;\n", Flow::Discard);
    return assignment(scope);
  }

  Statement ifElse(const Scope& scope) {
    const Condition test = condition(scope);
    const Statement yes = sequence(scope, below(3), true), no = sequence(scope, below(2), below(3) == 0);
    return {fmt::format("if ({}) {}{}", test.text, yes.text, no.text == "{\n}\n" ? "" : "else " + no.text),
            [test = test.run, yes = yes.run, no = no.run](Lane& lane) {
              return test(lane) ? yes(lane) : no(lane);
            }};
  }

  // The counter is added to a variable after the loop, or not, since that decides whether it can be uniform.
  Statement loop(Scope scope) {
    const int counter = loops_++;
    const bool testsLast = below(3) == 0, isUsedAfter = below(3) == 0;
    const Expression limit = expression(scope, 1);
    scope.counters.push_back(counter);
    scope.inLoop = scope.mayBreak = true;
    const Statement body = sequence(scope, below(3) + 1, below(4) == 0);
    const char* const pattern = testsLast ? "{{ int i{0} = 0; do {2} while (++i{0} < ({1} & 3)); {3} }}\n"
                                          : "{{ int i{0} = 0; for (; i{0} < ({1} & 3); ++i{0}) {2} {3} }}\n";
    return {fmt::format(fmt::runtime(pattern), counter, limit.text, body.text,
                        isUsedAfter ? fmt::format("v0 += i{};", counter) : ""),
            [=, limit = limit.run, body = body.run](Lane& lane) {
              uint32_t& turn = lane.counters[counter];
              for (turn = 0; (testsLast && turn == 0) || turn < (limit(lane) & 3); ++turn) {
                const Flow flow = body(lane);
                if (flow == Flow::Break) break;
                if (flow == Flow::Return || flow == Flow::Discard) return flow;
              }
              if (isUsedAfter) lane.variables[0] += turn;
              return Flow::Onward;
            }};
  }

  // Three labels, of which one may be the default. A case without a jump falls through.
  Statement switchOver(Scope scope) {
    const Expression selector = expression(scope, 1);
    scope.mayBreak = true;
    const uint32_t defaultCase = below(4);
    std::string text = fmt::format("switch ({} & 3) {{\n", selector.text);
    std::vector<std::function<Flow(Lane&)>> cases;
    for (uint32_t label = 0; label < 3; ++label) {
      const Statement body = sequence(scope, 1, true);
      text += (label == defaultCase ? "default: " : fmt::format("case {}: ", label)) + body.text;
      cases.push_back(body.run);
    }
    return {text + "}\n", [=, selector = selector.run](Lane& lane) {
              const uint32_t chosen = selector(lane) & 3;
              for (size_t next = chosen == 3 ? defaultCase : chosen; next < cases.size(); ++next)
                if (const Flow flow = cases[next](lane); flow != Flow::Onward)
                  return flow == Flow::Break ? Flow::Onward : flow;
              return Flow::Onward;
            }};
  }

  Statement call() {
    const int index = below(functions_.size());
    return {fmt::format("f{}();\n", index), [body = functions_[index].run](Lane& lane) {
              return body(lane) == Flow::Discard ? Flow::Discard : Flow::Onward;
            }};
  }

  Statement statement(Scope scope) {
    if (++scope.depth >= kDeepest) return assignment(scope);
    const int choice = below(12);
    if (choice < 4) return ifElse(scope);
    if (choice < 6) return loop(scope);
    if (choice == 6) return switchOver(scope);
    return choice == 7 && !functions_.empty() ? call() : assignment(scope);
  }

  Statement sequence(const Scope& scope, int count, bool mayJump = false) {
    std::string text = "{\n";
    std::vector<std::function<Flow(Lane&)>> steps;
    for (int index = 0; index < count + int(mayJump); ++index) {
      const Statement next = index < count ? statement(scope) : jump(scope);
      text += next.text;
      steps.push_back(next.run);
    }
    return {text + "}\n", [=](Lane& lane) {
              for (const auto& step : steps)
                if (const Flow flow = step(lane); flow != Flow::Onward) return flow;
              return Flow::Onward;
            }};
  }

  std::mt19937 random_;
  bool mayDiscard_;
  int loops_ = 0;
  std::vector<Statement> functions_;
};

}  // namespace

RandomProgram randomProgram(uint32_t seed, bool mayDiscard) { return Generator(seed, mayDiscard).program(); }

Texture tableOfRandomPrograms() {
  Grid<int32_t> texels({RandomProgram::kTexels, 1});
  for (int index = 0; index < RandomProgram::kTexels; ++index) texels(index, 0) = RandomProgram::texel(index);
  Texture table({.format = Format::R32i, .size = texels.size()});
  table.write(viewOf(texels));
  return table;
}

}  // namespace rastrum::test
