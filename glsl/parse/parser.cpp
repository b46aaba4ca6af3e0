#include "glsl/parse/parser.h"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <glslang/SPIRV/spirv.hpp>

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

bool lacksFunction(std::string_view fault) {
  return fault.find("Missing entry point") != std::string_view::npos ||
         fault.find("No function definition") != std::string_view::npos;
}

}  // namespace

const Declaration* Parse::find(Storage storage, std::string_view name) const {
  const auto found = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
    return declaration.storage == storage && declaration.name == name;
  });
  return found == declarations.end() ? nullptr : &*found;
}

Parse parse(Stage stage, std::string source, int highestVersion) {
  [[maybe_unused]] static const bool isReady = glslang::InitializeProcess();
  static const TBuiltInResource limits = ourLimits();

  Parse result{stage};
  const std::optional<std::string> text = preprocess(std::move(source), highestVersion, result.log);
  if (!text) return result;

  const char* const start = text->c_str();
  glslang::TShader shader(stage == Stage::Vertex ? EShLangVertex : EShLangFragment);
  shader.setStrings(&start, 1);
  const bool isParsed = shader.parse(&limits, 100, EEsProfile, false, false, EShMsgDefault);
  result.log += shader.getInfoLog();
  restoreNames(result.log.data());
  if (!isParsed) return result;
  const glslang::TIntermediate& tree = *shader.getIntermediate();
  try {
    checkLimits(tree);
  } catch (const Error& error) {
    result.log += fmt::format("ERROR: {}\n", error.what());
    return result;
  }
  result.version = tree.getVersion();

  if (tree.getTreeRoot() == nullptr)
    return {.stage = stage, .isValid = true, .linkFault = "it has no main()"};

  // Each stage is linked alone. What lies between the two is checked in link/.
  glslang::TProgram program;
  program.addShader(&shader);
  if (program.link(EShMsgDefault)) {
    result.declarations = declarationsOf(tree);
    result.spirv = spirvOf(tree);
  } else {
    result.linkFault = program.getInfoLog();
  }
  // Only a function that is missing must wait for the link to be a fault. Recursion need not.
  result.isValid = !result.spirv.empty() || lacksFunction(result.linkFault);
  if (!result.isValid) result.log += result.linkFault;
  return result;
}

}  // namespace rastrum::glsl
