#include "glsl/preprocess/preprocessor.h"

#include <algorithm>
#include <utility>

#include "glsl/limits.h"
#include "glsl/preprocess/expression.h"
#include "glsl/preprocess/macros.h"
#include "glsl/preprocess/nesting.h"
#include "glsl/preprocess/quirks.h"
#include "glsl/preprocess/versions.h"

namespace rastrum::glsl {
namespace {

std::string spelt(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) (text += text.empty() ? "" : " ") += token.text;
  return text;
}

class Preprocessor {
 public:
  explicit Preprocessor(std::string& log) : log_(log) {}

  std::string run(Tokens tokens, int highestVersion) {
    bool isFirst = true;
    while (!tokens.empty()) {
      const auto end = std::ranges::find(tokens, "", &Token::text);
      const Tokens words(tokens.begin(), end);
      tokens = {end + 1, tokens.end()};
      line_ = end->line;
      if (words.empty() || (std::exchange(isFirst, false) && start(words, highestVersion))) continue;
      if (words[0] != "#") {
        if (isTaking()) code_.insert(code_.end(), words.begin(), words.end());
      } else if (words.size() > 1) {
        flushCode();
        directive(words[1].text, words.subspan(2));
      }
    }
    if (isFirst && !isEs(highestVersion)) start({}, highestVersion);
    flushCode();
    if (!conditions_.empty()) throw SourceFault(line_, "an #if has no #endif");
    return std::move(output_);
  }

  void report(std::string_view kind, int line, std::string_view message) {
    log_ += fmt::format("{}: {}:{}: {}\n", kind, numbering_.file, line + numbering_.lineOffset, message);
  }

 private:
  struct Condition {
    bool isTaken = false;
    bool isSettled = false;  // No later branch can be taken.
    bool hasElse = false;
    bool isInSkippedText = false;
  };

  // True if this first line is #version.
  bool start(Tokens words, int highestVersion) {
    const bool isVersion = words.size() > 1 && words[0] == "#" && words[1] == "version";
    const std::string version = isVersion ? spelt(words.subspan(2)) : isEs(highestVersion) ? "100" : "110";
    version_ = versionNamed(version, highestVersion);
    if (version_ == 0)
      throw SourceFault(line_, "version `{}` is not supported: there is {}", version,
                        listOfVersions(highestVersion));
    // glslang has inverse() only from 1.50 on, which takes all that 1.40 does.
    output_ = "#version " + (version_ == 140 ? "150 compatibility" : version);
    for (const std::string_view extension : alwaysEnabledIn(version_))
      writeDirective(fmt::format("#extension {} : enable", extension));
    predefineMacros(version.ends_with("compatibility"));
    return isVersion;
  }

  void predefineMacros(bool isCompatibility) {
    macros_.predefine("__VERSION__", version_);
    if (isEs(version_)) macros_.predefine("GL_ES", 1);
    if (isEs(version_) || version_ >= 130) macros_.predefine("GL_FRAGMENT_PRECISION_HIGH", 1);
    if (!isEs(version_) && version_ >= 150) macros_.predefine("GL_core_profile", 1);
    if (isCompatibility) macros_.predefine("GL_compatibility_profile", 1);
    if (version_ != 300)
      for (const std::string_view extension : extensionsOf(version_)) macros_.predefine(extension, 1);
  }

  // Before GLSL 3.30, #line gives the number of its own line, and not of the next.
  int linesBeforeNumbered() const { return !isEs(version_) && version_ < 330 ? 1 : 0; }

  void directive(std::string_view name, Tokens words) {
    if (name == "if" || name == "ifdef" || name == "ifndef") return openCondition(name, words);
    if (name == "elif" || name == "else" || name == "endif") return continueCondition(name, words);
    if (!isTaking()) return;
    if (name == "define" && !words.empty()) return macros_.define(words);
    if (name == "undef") return macros_.undefine(onlyName(name, words));
    if (name == "line") return renumber(words);
    if (name == "extension") return extension(words);
    if (name == "error") throw SourceFault(line_, "#error {}", spelt(words));
    if (name == "version") throw SourceFault(line_, "#version must come first");
    // No pragma changes anything: results are always invariant.
    if (name != "pragma") throw SourceFault(line_, "`#{}` is no whole directive", name);
  }

  const Token& onlyName(std::string_view directive, Tokens words) const {
    if (words.size() != 1 || !words[0].isName()) throw SourceFault(line_, "#{} takes one name", directive);
    return words[0];
  }

  void requireEnd(Tokens rest) const {
    if (!rest.empty()) throw SourceFault(line_, "`{}` follows a whole directive", rest[0].text);
  }

  bool isTaking() const { return conditions_.empty() || conditions_.back().isTaken; }

  bool holds(std::string_view directive, Tokens words) {
    if (directive.ends_with("def"))
      return macros_.isDefined(onlyName(directive, words).text) == (directive == "ifdef");
    std::vector<Token> expanded = macros_.expand(words, true);
    // As in C, a name that is no macro counts as zero. In GLSL ES it is a fault.
    for (Token& token : expanded)
      if (token.isName() && !isEs(version_)) token.text = "0";
    Tokens rest = expanded;
    const int32_t value = takeExpression(rest, line_);
    requireEnd(rest);
    return value != 0;
  }

  void openCondition(std::string_view directive, Tokens words) {
    const bool isSkipped = !isTaking(), isTaken = !isSkipped && holds(directive, words);
    conditions_.push_back(
        {.isTaken = isTaken, .isSettled = isTaken || isSkipped, .isInSkippedText = isSkipped});
  }

  void continueCondition(std::string_view directive, Tokens words) {
    if (conditions_.empty()) throw SourceFault(line_, "#{} has no #if", directive);
    Condition& condition = conditions_.back();
    if (directive != "elif" && !condition.isInSkippedText) requireEnd(words);
    if (directive == "endif") return conditions_.pop_back();
    if (std::exchange(condition.hasElse, directive == "else"))
      throw SourceFault(line_, "#{} follows #else", directive);
    condition.isTaken = !condition.isSettled && (condition.hasElse || holds(directive, words));
    condition.isSettled |= condition.isTaken;
  }

  void renumber(Tokens words) {
    const std::vector<Token> expanded = macros_.expand(words);
    Tokens rest = expanded;
    const int32_t next = takeExpression(rest, line_),
                  file = rest.empty() ? numbering_.file : takeExpression(rest, line_);
    requireEnd(rest);
    if (next < 0 || next > (1 << 30) || file < 0)
      throw SourceFault(line_, "#line {} {} is out of range", next, file);
    numbering_ = {next + linesBeforeNumbered() - (line_ + 1), file};
    outputLine_ = 0;
  }

  void extension(Tokens words) {
    if (words.size() != 3 || !words[0].isName() || words[1] != ":")
      throw SourceFault(line_, "#extension takes a name, a colon and a behaviour");
    const std::string_view name = words[0].text, behaviour = words[2].text;
    const bool isWanted = behaviour == "require" || behaviour == "enable";
    if (isWanted ? name == "all" : behaviour != "warn" && behaviour != "disable")
      throw SourceFault(line_, "`{}` is no behaviour for `{}`", behaviour, name);
    if (hasCode_ && version_ == 300) throw SourceFault(line_, "#extension must come before all code");
    if (name != "all" && std::ranges::count(extensionsOf(version_), name) == 0) {
      if (behaviour == "require") throw SourceFault(line_, "{} is not supported", name);
      report("WARNING", line_, fmt::format("{} is not supported", name));
    }
    for (const std::string_view known : extensionsOf(version_).subspan(1))
      if (name == known || name == "all") writeDirective(fmt::format("#extension {} : {}", known, behaviour));
  }

  void writeDirective(std::string_view text) {
    (output_ += '\n') += text;
    outputLine_ = 0;
  }

  // Each token keeps its line, for the parser's messages.
  void flushCode() {
    std::vector<Token> expanded = macros_.expand(code_);
    constants_.dropConst(expanded);
    followLabelsWithStatements(expanded);
    if (isEs(version_)) refuseInvariantFacing(expanded);
    for (Token& token : expanded) {
      disguiseName(token, version_);
      if (token.text[0] == '#' || token.text[0] == '"' || token.text[0] == 0)
        throw SourceFault(token.line, "`{}` is no token of GLSL", token.text);
      nesting_.follow(token);
      if (outputLine_ == 0)
        output_ += fmt::format("\n#line {} {}\n", token.line + numbering_.lineOffset - linesBeforeNumbered(),
                               numbering_.file);
      else if (token.line > outputLine_)
        output_.append(token.line - outputLine_, '\n');
      outputLine_ = std::max(outputLine_, token.line);
      (output_ += token.text) += ' ';
      if (output_.size() > 2 * kMaxSourceBytes)
        throw SourceFault(token.line, "the macros expand to over {} bytes", 2 * kMaxSourceBytes);
      hasCode_ = true;
    }
    code_.clear();
  }

  std::string& log_;
  Numbering numbering_;
  Macros macros_{numbering_};
  NestingCheck nesting_;
  UnfoldableConstants constants_;
  std::vector<Condition> conditions_;
  std::vector<Token> code_;  // Since the last directive. The arguments of a macro may fill several lines.
  std::string output_;
  int version_ = 100, line_ = 1;
  int outputLine_ = 0;  // 0 if the next token needs a #line.
  bool hasCode_ = false;
};

}  // namespace

std::optional<std::string> preprocess(std::string source, int highestVersion, std::string& log) {
  Preprocessor preprocessor(log);
  try {
    if (source.size() > kMaxSourceBytes)
      throw SourceFault(1, "the source has {} bytes; the limit is {}", source.size(), kMaxSourceBytes);
    return preprocessor.run(tokenize(source), highestVersion);
  } catch (const SourceFault& fault) {
    preprocessor.report("ERROR", fault.line, fault.what());
    return std::nullopt;
  }
}

}  // namespace rastrum::glsl
