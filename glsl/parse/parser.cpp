#include "glsl/parse/parser.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <array>
#include <glslang/SPIRV/spirv.hpp>
#include <sstream>

#include "glsl/parse/tree.h"
#include "glsl/preprocess/preprocessor.h"
#include "glsl/preprocess/quirks.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

TBuiltInResource ourLimits(int stages) {
  TBuiltInResource limits = *GetDefaultResources();
  limits.maxVertexAttribs = kMaxAttributes;
  limits.maxVertexUniformVectors = limits.maxFragmentUniformVectors = kMaxUniformVectors;
  limits.maxVaryingVectors = limits.maxVertexOutputVectors = limits.maxFragmentInputVectors =
      kMaxVaryingVectors;
  limits.maxVertexUniformComponents = limits.maxGeometryUniformComponents =
      limits.maxFragmentUniformComponents = 4 * kMaxUniformVectors;
  limits.maxVaryingFloats = limits.maxVaryingComponents = limits.maxVertexOutputComponents =
      limits.maxFragmentInputComponents = kMaxVaryingFloats;
  limits.maxGeometryInputComponents = limits.maxGeometryOutputComponents =
      limits.maxGeometryVaryingComponents = kMaxVaryingFloats;
  limits.maxGeometryOutputVertices = kMaxGeometryVertices;
  limits.maxGeometryTotalOutputComponents = kMaxGeometryComponents;
  limits.maxClipDistances = kMaxClipDistances;
  limits.maxVertexTextureImageUnits = limits.maxGeometryTextureImageUnits = limits.maxTextureImageUnits =
      kMaxSamplersInStage;
  limits.maxCombinedTextureImageUnits = stages * kMaxSamplersInStage;
  limits.maxDrawBuffers = kMaxColorAttachments;
  limits.minProgramTexelOffset = kMinTexelOffset;
  limits.maxProgramTexelOffset = kMaxTexelOffset;
  return limits;
}

// glslang takes these, but cannot make SPIR-V of them.
class MissingFunctions : public glslang::TIntermTraverser {
  bool visitUnary(glslang::TVisit, glslang::TIntermUnary* node) override { return check(node->getOp()); }
  bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
    return check(node->getOp());
  }

  static bool check(glslang::TOperator op) {
    if (op == glslang::EOpFtransform) throw Error("ftransform() needs the fixed functions");
    if (op == glslang::EOpNoise) throw Error("the noise functions are not supported");
    return true;
  }
};

std::vector<uint32_t> spirvOf(const glslang::TIntermediate& tree) {
  constexpr size_t kVersionWord = 1, kHeaderWords = 5;
  MissingFunctions missing;
  if (!isEs(tree.getVersion())) tree.getTreeRoot()->traverse(&missing);
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(tree, words);
  words[kVersionWord] = 0x10000;  // It is left 0 when no client API was named.
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> spv::WordCountShift) {
    const uint32_t op = words[at] & spv::OpCodeMask;
    if (op == spv::OpName) restoreNames(reinterpret_cast<char*>(&words[at + 2]));
    if (op == spv::OpTypeFloat && words[at + 2] != 32) throw Error("`double` needs more than GLSL 3.30");
  }
  return words;
}

bool says(std::string_view log, std::string_view words) { return log.find(words) != std::string_view::npos; }

// glslang has only GLSL ES 3.00's rule for indices of outputs, while in 1.00 a loop may index gl_FragData.
// And names with two underscores are reserved, but that is no fault.
bool isMistaken(std::string_view error, int version) {
  return version == 100 &&
         (says(error, "variable indexing fragment shader output") || says(error, "consecutive underscores"));
}

bool hasTrueError(const std::string& log, int version) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);)
    if (says(line, "ERROR") && !says(line, "compilation errors.") && !isMistaken(line, version)) return true;
  return false;
}

// Null if the text has a fault.
std::unique_ptr<glslang::TShader> parseTree(Stage stage, const char* text, bool isDesktop, std::string& log,
                                            EShMessages messages = EShMsgDefault) {
  [[maybe_unused]] static const bool isReady = glslang::InitializeProcess();
  static const TBuiltInResource esLimits = ourLimits(2), desktopLimits = ourLimits(3);
  constexpr std::array kLanguages{EShLangVertex, EShLangGeometry, EShLangFragment};
  auto shader = std::make_unique<glslang::TShader>(kLanguages[size_t(stage)]);
  shader->setStrings(&text, 1);
  const bool isParsed =
      shader->parse(isDesktop ? &desktopLimits : &esLimits, 100, EEsProfile, false, false, messages);
  glslang::TIntermediate& tree = *shader->getIntermediate();
  std::string said = shader->getInfoLog();
  restoreNames(said.data());
  if (!isParsed && isMistaken(said, tree.getVersion())) {
    // It stopped at that error, and must be told to go on.
    if (messages == EShMsgDefault) return parseTree(stage, text, isDesktop, log, EShMsgCascadingErrors);
    if (!hasTrueError(said, tree.getVersion()) && tree.postProcess(tree.getTreeRoot(), shader->getStage()))
      return shader;
  }
  log += said;
  return isParsed ? std::move(shader) : nullptr;
}

void simplifyInto(Parse& result, const std::vector<uint32_t>& spirv) {
  try {
    result.spirv = simplify(spirv);
  } catch (const Error& error) {
    result.linkFault = error.what();
  }
}

// Each stage is linked alone. What lies between them is checked in link/. Only what another shader of the
// stage could supply, such as a function, must wait for that to be a fault; recursion need not.
void finishStage(Parse& result, glslang::TIntermediate& tree, std::vector<Probe>* probes) {
  checkLimits(tree);
  result.version = tree.getVersion();
  TInfoSink said;
  tree.finalCheck(said, false);
  if (tree.getNumErrors() == 0 && tree.getTreeRoot() != nullptr) {
    result.declarations = declarationsOf(tree);
    if (result.stage == Stage::Geometry) result.geometry = geometryLayoutOf(tree);
    result.fragCoord = fragCoordLayoutOf(tree);
    if (probes != nullptr) addProbes(tree, *probes);
    return simplifyInto(result, spirvOf(tree));
  }
  const std::string_view log = said.info.c_str();
  result.linkFault = log.empty() ? "it has no main()" : log;
  if (!log.empty() && !says(log, "Missing entry point") && !says(log, "No function definition") &&
      !says(log, "At least one shader"))
    throw Error("{}", log);
}

}  // namespace

const Declaration* Parse::find(Storage storage, std::string_view name) const {
  const auto found = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
    return declaration.storage == storage && declaration.name == name;
  });
  return found == declarations.end() ? nullptr : &*found;
}

Parse parse(Stage stage, std::string source, int highestVersion, std::vector<Probe>* probes) {
  Parse result{stage};
  const std::optional<std::string> text = preprocess(std::move(source), highestVersion, result.log);
  const bool isDesktop = !isEs(highestVersion);
  const auto shader = text ? parseTree(stage, text->c_str(), isDesktop, result.log) : nullptr;
  if (!shader) return result;
  if (isDesktop) result.text = *text;
  try {
    finishStage(result, *shader->getIntermediate(), probes);
    result.isValid = true;
  } catch (const Error& error) {
    result.log += fmt::format("{}{}\n", says(error.what(), "ERROR") ? "" : "ERROR: ", error.what());
  }
  return result;
}

Parse join(std::span<const Parse* const> shaders, std::vector<Probe>* probes) {
  Parse result{.stage = shaders[0]->stage, .isValid = true};
  const bool hasBlocks =
      std::ranges::any_of(shaders, [](const Parse* shader) { return shader->version >= 150; });
  std::vector<std::unique_ptr<glslang::TShader>> owners;
  std::vector<glslang::TIntermediate*> trees;
  for (const Parse* shader : shaders) {
    // gl_Position is one variable only if it is a member of a block for all, or for none.
    std::string text = shader->text;
    if (hasBlocks && shader->version <= 150) text.replace(0, text.find('\n'), "#version 150");
    owners.push_back(parseTree(result.stage, text.c_str(), true, result.log));
    if (!owners.back()) throw Error("{}", result.log);
    trees.push_back(owners.back()->getIntermediate());
  }
  merge(trees);
  finishStage(result, *trees[0], probes);
  return result;
}

std::string_view nameOf(Stage stage) { return std::array{"vertex", "geometry", "fragment"}[size_t(stage)]; }

}  // namespace rastrum::glsl
