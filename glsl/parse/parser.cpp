#include "glsl/parse/parser.h"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <glslang/SPIRV/spirv.hpp>
#include <sstream>

#include "glsl/parse/tree_limits.h"
#include "glsl/preprocess/preprocessor.h"
#include "glsl/preprocess/quirks.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

TBuiltInResource ourLimits() {
  TBuiltInResource limits = *GetDefaultResources();
  limits.maxVertexAttribs = kMaxAttributes;
  limits.maxVertexUniformVectors = limits.maxFragmentUniformVectors = kMaxUniformVectors;
  limits.maxVaryingVectors = limits.maxVertexOutputVectors = limits.maxFragmentInputVectors =
      kMaxVaryingVectors;
  limits.maxVertexTextureImageUnits = limits.maxTextureImageUnits = kMaxSamplersInStage;
  limits.maxCombinedTextureImageUnits = 2 * kMaxSamplersInStage;
  limits.maxDrawBuffers = kMaxColorAttachments;
  limits.minProgramTexelOffset = kMinTexelOffset;
  limits.maxProgramTexelOffset = kMaxTexelOffset;
  return limits;
}

Scalar scalarOf(glslang::TBasicType type) {
  switch (type) {
    case glslang::EbtInt: return Scalar::Int;
    case glslang::EbtUint: return Scalar::Uint;
    case glslang::EbtBool: return Scalar::Bool;
    default: return Scalar::Float;
  }
}

Type basicTypeOf(const glslang::TType& type) {
  if (type.isMatrix()) return {.columns = type.getMatrixCols(), .rows = type.getMatrixRows()};
  if (type.getBasicType() != glslang::EbtSampler)
    return {.scalar = scalarOf(type.getBasicType()), .rows = type.getVectorSize()};
  const glslang::TSampler& sampler = type.getSampler();
  return {.scalar = scalarOf(sampler.type),
          .sampler = sampler.dim == glslang::EsdCube ? TextureType::Cube
                     : sampler.dim == glslang::Esd3D ? TextureType::ThreeD
                     : sampler.arrayed               ? TextureType::Array
                                                     : TextureType::TwoD,
          .isShadow = sampler.shadow};
}

Shape shapeOf(std::string_view name, const glslang::TType& type, bool isRowMajor) {
  const glslang::TQualifier& qualifier = type.getQualifier();
  if (qualifier.layoutMatrix != glslang::ElmNone) isRowMajor = qualifier.layoutMatrix == glslang::ElmRowMajor;
  Shape shape{.name = std::string(name), .arraySize = type.isArray() ? type.getOuterArraySize() : 0};
  if (type.isStruct()) {
    (type.getBasicType() == glslang::EbtBlock ? shape.name : shape.structName) = type.getTypeName();
    for (const glslang::TTypeLoc& member : *type.getStruct())
      shape.members.push_back(shapeOf(member.type->getFieldName(), *member.type, isRowMajor));
  } else {
    shape.type = basicTypeOf(type);
    shape.precision = shape.type.scalar == Scalar::Bool ? glslang::EpqNone : qualifier.precision;
    shape.isRowMajor = isRowMajor && type.isMatrix();
  }
  restoreNames(shape.name.data());
  return shape;
}

std::vector<Declaration> declarationsOf(const glslang::TIntermediate& tree) {
  std::vector<Declaration> declarations;
  for (const TIntermNode* node : tree.findLinkerObjects()->getSequence()) {
    const glslang::TIntermSymbol& symbol = *node->getAsSymbolNode();
    const glslang::TQualifier& qualifier = symbol.getQualifier();
    if (!qualifier.isIo() || symbol.getName().starts_with("gl_")) continue;
    Declaration declaration{shapeOf(symbol.getName(), symbol.getType(), false)};
    declaration.storage = qualifier.isPipeInput()                      ? Storage::Input
                          : qualifier.isPipeOutput()                   ? Storage::Output
                          : symbol.getBasicType() == glslang::EbtBlock ? Storage::Block
                                                                       : Storage::Uniform;
    if (qualifier.hasLocation()) declaration.location = qualifier.layoutLocation;
    declaration.blockPacking = qualifier.layoutPacking;
    declaration.hasInstanceName = !glslang::IsAnonymous(symbol.getName());
    declaration.isFlat = qualifier.flat;
    declaration.isCentroid = qualifier.centroid;
    declaration.isMentioned = tree.inIoAccessed(symbol.getName());
    declarations.push_back(std::move(declaration));
  }
  return declarations;
}

std::vector<uint32_t> spirvOf(const glslang::TIntermediate& tree) {
  constexpr size_t kVersionWord = 1, kHeaderWords = 5;
  std::vector<uint32_t> words;
  glslang::GlslangToSpv(tree, words);
  words[kVersionWord] = 0x10000;  // It is left 0 when no client API was named.
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> spv::WordCountShift)
    if ((words[at] & spv::OpCodeMask) == spv::OpName) restoreNames(reinterpret_cast<char*>(&words[at + 2]));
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
std::unique_ptr<glslang::TShader> parseTree(Stage stage, const char* text, std::string& log,
                                            EShMessages messages = EShMsgDefault) {
  [[maybe_unused]] static const bool isReady = glslang::InitializeProcess();
  static const TBuiltInResource limits = ourLimits();
  auto shader = std::make_unique<glslang::TShader>(stage == Stage::Vertex ? EShLangVertex : EShLangFragment);
  shader->setStrings(&text, 1);
  const bool isParsed = shader->parse(&limits, 100, EEsProfile, false, false, messages);
  glslang::TIntermediate& tree = *shader->getIntermediate();
  std::string said = shader->getInfoLog();
  restoreNames(said.data());
  if (!isParsed && isMistaken(said, tree.getVersion())) {
    // It stopped at that error, and must be told to go on.
    if (messages == EShMsgDefault) return parseTree(stage, text, log, EShMsgCascadingErrors);
    if (!hasTrueError(said, tree.getVersion()) && tree.postProcess(tree.getTreeRoot(), shader->getStage()))
      return shader;
  }
  log += said;
  return isParsed ? std::move(shader) : nullptr;
}

// Each stage is linked alone. What lies between the two is checked in link/. Only a function that is missing
// must wait for that to be a fault; recursion need not.
void finishStage(Parse& result, glslang::TShader& shader) {
  const glslang::TIntermediate& tree = *shader.getIntermediate();
  checkLimits(tree);
  result.version = tree.getVersion();
  glslang::TProgram program;
  program.addShader(&shader);
  if (program.link(EShMsgDefault) && tree.getTreeRoot() != nullptr) {
    result.declarations = declarationsOf(tree);
    result.spirv = spirvOf(tree);
    return;
  }
  const std::string_view log = program.getInfoLog();
  result.linkFault = log.empty() ? "it has no main()" : log;
  if (!log.empty() && !says(log, "Missing entry point") && !says(log, "No function definition"))
    throw Error("{}", log);
}

}  // namespace

const Declaration* Parse::find(Storage storage, std::string_view name) const {
  const auto found = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
    return declaration.storage == storage && declaration.name == name;
  });
  return found == declarations.end() ? nullptr : &*found;
}

Parse parse(Stage stage, std::string source, int highestVersion) {
  Parse result{stage};
  const std::optional<std::string> text = preprocess(std::move(source), highestVersion, result.log);
  const auto shader = text ? parseTree(stage, text->c_str(), result.log) : nullptr;
  if (!shader) return result;
  try {
    finishStage(result, *shader);
    result.isValid = true;
  } catch (const Error& error) {
    result.log += fmt::format("{}{}\n", says(error.what(), "ERROR") ? "" : "ERROR: ", error.what());
  }
  return result;
}

}  // namespace rastrum::glsl
