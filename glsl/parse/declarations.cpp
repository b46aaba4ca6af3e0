// From glslang's types to Declarations.
#include <algorithm>
#include <bit>

#include "glsl/parse/tree.h"
#include "glsl/preprocess/quirks.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

[[noreturn]] void refuse(const glslang::TType& type) {
  throw Error("`{}` needs more than GLSL 3.30", std::string_view(type.getCompleteString(true)));
}

Scalar scalarOf(glslang::TBasicType scalar, const glslang::TType& whole) {
  switch (scalar) {
    case glslang::EbtFloat: return Scalar::Float;
    case glslang::EbtInt: return Scalar::Int;
    case glslang::EbtUint: return Scalar::Uint;
    case glslang::EbtBool: return Scalar::Bool;
    default: refuse(whole);
  }
}

Type samplerTypeOf(const glslang::TType& type) {
  const glslang::TSampler& sampler = type.getSampler();
  if (sampler.isImage() || (sampler.dim == glslang::EsdCube && sampler.arrayed)) refuse(type);
  return {.scalar = scalarOf(sampler.type, type),
          .sampler = sampler.ms                        ? TextureType::Multisample
                     : sampler.dim == glslang::EsdCube ? TextureType::Cube
                     : sampler.dim == glslang::Esd3D   ? TextureType::ThreeD
                     : sampler.arrayed                 ? TextureType::Array
                                                       : TextureType::TwoD,
          .isShadow = sampler.shadow,
          .form = sampler.dim == glslang::Esd1D       ? SamplerForm::OneD
                  : sampler.dim == glslang::EsdRect   ? SamplerForm::Rectangle
                  : sampler.dim == glslang::EsdBuffer ? SamplerForm::Buffer
                  : sampler.ms && sampler.arrayed     ? SamplerForm::MultisampleArray
                                                      : SamplerForm::Plain};
}

// What a struct or a block hands down to its members.
struct Inherited {
  bool isRowMajor = false;
  Qualifiers interpolation;

  void add(const glslang::TQualifier& qualifier) {
    if (qualifier.layoutMatrix != glslang::ElmNone)
      isRowMajor = qualifier.layoutMatrix == glslang::ElmRowMajor;
    interpolation.isFlat |= qualifier.flat;
    interpolation.isCentroid |= qualifier.centroid;
    interpolation.isNoPerspective |= qualifier.nopersp;
  }
};

int arraySizeOf(const glslang::TType& type, int firstDimension) {
  const int dimensions = type.isArray() ? type.getArraySizes()->getNumDims() : 0;
  if (dimensions > firstDimension + 1) refuse(type);
  return dimensions > firstDimension ? type.getArraySizes()->getDimSize(firstDimension) : 0;
}

Shape shapeOf(std::string_view name, const glslang::TType& type, Inherited inherited,
              int firstDimension = 0) {
  inherited.add(type.getQualifier());
  Shape shape{.name = std::string(name),
              .arraySize = arraySizeOf(type, firstDimension),
              .interpolation = inherited.interpolation};
  if (type.isStruct()) {
    (type.getBasicType() == glslang::EbtBlock ? shape.name : shape.structName) = type.getTypeName();
    for (const glslang::TTypeLoc& member : *type.getStruct())
      if (!member.type->hiddenMember())
        shape.members.push_back(shapeOf(member.type->getFieldName(), *member.type, inherited));
  } else {
    shape.type = basicTypeOf(type);
    shape.precision = shape.type.scalar == Scalar::Bool ? glslang::EpqNone : type.getQualifier().precision;
    shape.isRowMajor = inherited.isRowMajor && type.isMatrix();
  }
  restoreNames(shape.name.data());
  return shape;
}

std::vector<int32_t> wordsOf(const glslang::TConstUnionArray& scalars) {
  std::vector<int32_t> words(scalars.size());
  for (int i = 0; i < scalars.size(); ++i)
    words[i] = scalars[i].getType() == glslang::EbtDouble
                   ? std::bit_cast<int32_t>(float(scalars[i].getDConst()))
               : scalars[i].getType() == glslang::EbtBool ? int32_t(scalars[i].getBConst())
                                                          : scalars[i].getIConst();
  return words;
}

bool isMentioned(const glslang::TIntermediate& tree, const glslang::TIntermSymbol& symbol) {
  if (!glslang::IsAnonymous(symbol.getName())) return tree.inIoAccessed(symbol.getName());
  return std::ranges::any_of(*symbol.getType().getStruct(), [&](const glslang::TTypeLoc& member) {
    return tree.inIoAccessed(member.type->getFieldName());
  });
}

Declaration declarationOf(const glslang::TIntermediate& tree, const glslang::TIntermSymbol& symbol) {
  const glslang::TQualifier& qualifier = symbol.getQualifier();
  if (qualifier.storage == glslang::EvqBuffer) refuse(symbol.getType());
  const bool isPerVertex = qualifier.isPipeInput() && tree.getStage() == EShLangGeometry;
  Declaration declaration{shapeOf(symbol.getName(), symbol.getType(), {}, isPerVertex ? 1 : 0)};
  declaration.isBlock = symbol.getBasicType() == glslang::EbtBlock;
  declaration.storage = qualifier.isPipeInput()    ? Storage::Input
                        : qualifier.isPipeOutput() ? Storage::Output
                        : declaration.isBlock      ? Storage::Block
                                                   : Storage::Uniform;
  if (qualifier.hasLocation()) declaration.location = qualifier.layoutLocation;
  if (qualifier.hasIndex()) declaration.index = qualifier.layoutIndex;
  if (qualifier.hasBinding()) declaration.binding = qualifier.layoutBinding;
  declaration.blockPacking = qualifier.layoutPacking;
  declaration.hasInstanceName = !glslang::IsAnonymous(symbol.getName());
  declaration.isInvariant = qualifier.invariant;
  declaration.isMentioned = isMentioned(tree, symbol);
  declaration.initializer = wordsOf(symbol.getConstArray());
  return declaration;
}

Topology topologyOf(glslang::TLayoutGeometry primitive) {
  switch (primitive) {
    case glslang::ElgLines: return Topology::Lines;
    case glslang::ElgLineStrip: return Topology::LineStrip;
    case glslang::ElgLinesAdjacency: return Topology::LinesAdjacency;
    case glslang::ElgTriangles: return Topology::Triangles;
    case glslang::ElgTriangleStrip: return Topology::TriangleStrip;
    case glslang::ElgTrianglesAdjacency: return Topology::TrianglesAdjacency;
    default: return Topology::Points;
  }
}

}  // namespace

Type basicTypeOf(const glslang::TType& type) {
  if (type.getBasicType() == glslang::EbtSampler) return samplerTypeOf(type);
  const Scalar scalar = scalarOf(type.getBasicType(), type);
  if (type.isMatrix()) return {scalar, type.getMatrixCols(), type.getMatrixRows()};
  return {scalar, 1, type.getVectorSize()};
}

std::vector<Declaration> declarationsOf(const glslang::TIntermediate& tree) {
  std::vector<Declaration> declarations;
  for (const TIntermNode* node : tree.findLinkerObjects()->getSequence()) {
    const glslang::TIntermSymbol& symbol = *node->getAsSymbolNode();
    const bool isBlock = symbol.getBasicType() == glslang::EbtBlock;
    const std::string_view name = isBlock ? symbol.getType().getTypeName() : symbol.getName();
    if (symbol.getQualifier().isIo() && (name == kPerVertex || !name.starts_with("gl_")))
      declarations.push_back(declarationOf(tree, symbol));
  }
  return declarations;
}

GeometryLayout geometryLayoutOf(const glslang::TIntermediate& tree) {
  if (tree.getInvocations() > 1) throw Error("`invocations` needs more than GLSL 3.30");
  return {topologyOf(tree.getInputPrimitive()), topologyOf(tree.getOutputPrimitive()), tree.getVertices()};
}

FragCoordLayout fragCoordLayoutOf(const glslang::TIntermediate& tree) {
  return {tree.getOriginUpperLeft(), tree.getPixelCenterInteger()};
}

}  // namespace rastrum::glsl
