#include "glsl/preprocess/quirks.h"

#include <algorithm>

namespace rastrum::glsl {
namespace {

// The first few are functions of GLSL ES 3.00, and are disguised only before GLSL 1.30.
constexpr size_t kEarlyDisguises = 4;
constexpr std::string_view kDisguises[] = {"texelFetcH",
                                           "texturE",
                                           "textureProJ",
                                           "textureSizE",
                                           "absoluteDifferencE",
                                           "addSaturatE",
                                           "averagE",
                                           "averageRoundeD",
                                           "beginInvocationInterlockARb",
                                           "controlBarrieR",
                                           "countLeadingZeroS",
                                           "countTrailingZeroS",
                                           "debugPrintfEXt",
                                           "endInvocationInterlockARb",
                                           "helperInvocationEXt",
                                           "imageLoaD",
                                           "imageStorE",
                                           "memoryBarrieR",
                                           "subtractSaturatE",
                                           "texelGradFetcH",
                                           "texelGradFetchOffseT",
                                           "texelProjFetcH",
                                           "texelProjFetchOffseT",
                                           "texelProjGradFetcH",
                                           "textureGatheR",
                                           "textureGatherOffseT",
                                           "textureGatherOffsetS"};

constexpr std::string_view kUnfoldable[] = {
    "acosh",           "asinh",          "atanh",   "cosh",           "determinant",     "floatBitsToInt",
    "floatBitsToUint", "intBitsToFloat", "inverse", "matrixCompMult", "packHalf2x16",    "packSnorm2x16",
    "packUnorm2x16",   "sinh",           "tanh",    "transpose",      "uintBitsToFloat", "unpackHalf2x16",
    "unpackSnorm2x16", "unpackUnorm2x16"};

constexpr char kCaseBit = 'a' ^ 'A';

// Up to the `;` of a variable, or the `)` after a parameter.
std::span<Token> declarationAt(std::span<Token> code) {
  int depth = 0;
  return {code.begin(), std::find_if(code.begin() + 1, code.end(), [&](const Token& token) {
            if (token == "(") ++depth;
            return token == ";" || token == "const" || (token == ")" && --depth < 0);
          })};
}

}  // namespace

void disguiseName(Token& token, int version) {
  const std::string_view name = token.text;
  for (const std::string_view disguise : std::span(kDisguises).subspan(version < 130 ? 0 : kEarlyDisguises))
    if (name.size() == disguise.size() && (name.back() ^ kCaseBit) == disguise.back() &&
        disguise.starts_with(name.substr(0, name.size() - 1)))
      token.text = disguise;
}

void restoreNames(char* text) {
  const std::string_view all = text;
  for (const std::string_view disguise : kDisguises)
    for (size_t at = 0; (at = all.find(disguise, at)) != std::string_view::npos;)
      text[at + disguise.size() - 1] ^= kCaseBit;
}

void followLabelsWithStatements(std::vector<Token>& code) {
  for (size_t i = 0; i + 1 < code.size(); ++i)
    if (code[i] == ":" && (code[i + 1] == ";" || code[i + 1] == "{")) code[i].text = ": 0;";
}

void refuseInvariantFacing(const std::vector<Token>& code) {
  for (size_t i = 0; i + 1 < code.size(); ++i)
    if (code[i] == "invariant" && code[i + 1] == "gl_FrontFacing")
      throw SourceFault(code[i].line, "gl_FrontFacing cannot be invariant");
}

void UnfoldableConstants::dropConst(std::vector<Token>& code) {
  for (size_t start = 0; start < code.size(); ++start) {
    if (code[start] != "const") continue;
    const std::span<Token> declaration = declarationAt(std::span(code).subspan(start));
    const auto initializer = std::ranges::find(declaration, "=", &Token::text);
    const auto needsVariable = [&](const Token& token, const Token& next) {
      return next == "(" ? std::ranges::count(kUnfoldable, token.text) > 0 : names_.contains(next.text);
    };
    const bool isDropped =
        std::adjacent_find(initializer, declaration.end(), needsVariable) != declaration.end();
    if (isDropped) declaration[0].text = " ";

    std::string_view name;  // The last outside brackets.
    int depth = 0;
    for (const Token& token : declaration) {
      depth += token == "[" ? 1 : token == "]" ? -1 : 0;
      if (depth == 0 && token.isName()) name = token.text;
      if (token == "=" && isDropped) names_.insert(name);
    }
  }
}

}  // namespace rastrum::glsl
