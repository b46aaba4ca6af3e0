// Several shaders of one stage. glslang merges their trees, once they have been told what only some declare.
#include <map>
#include <optional>

#include "glsl/parse/tree.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

using Trees = std::span<glslang::TIntermediate* const>;

// All that use gl_FragCoord must declare it alike (GLSL 1.50, section 4.3.8.1).
void shareFragCoordLayout(Trees trees) {
  std::optional<std::pair<bool, FragCoordLayout>> shared;
  for (const glslang::TIntermediate* tree : trees) {
    const bool isRedeclared = tree->getTexCoordRedeclared();  // It is misnamed.
    if (!isRedeclared && !tree->inIoAccessed("gl_FragCoord")) continue;
    const std::pair own(isRedeclared, fragCoordLayoutOf(*tree));
    if (shared && shared != own) throw Error("the fragment shaders do not declare gl_FragCoord alike");
    shared = own;
  }
  for (glslang::TIntermediate* tree : trees) {
    if (shared && shared->second.startsAtTop) tree->setOriginUpperLeft();
    if (shared && shared->second.hasWholeCentres) tree->setPixelCenterInteger();
  }
}

// One geometry shader's input primitive sizes the inputs of all.
void sizeInputs(glslang::TIntermediate& tree, int vertices) {
  if (tree.getTreeRoot() == nullptr) return;
  for (TIntermNode* node : tree.findLinkerObjects()->getSequence()) {
    glslang::TIntermSymbol& symbol = *node->getAsSymbolNode();
    glslang::TType& type = symbol.getWritableType();
    if (!type.isArray() || !type.getQualifier().isPipeInput()) continue;
    if (type.isUnsizedArray() ? type.getImplicitArraySize() > vertices : type.getOuterArraySize() != vertices)
      throw Error("`{}` does not suit a primitive of {} vertices", std::string_view(symbol.getName()),
                  vertices);
    type.changeOuterArraySize(vertices);
    type.setImplicitlySized(false);
  }
}

// An array without a size takes it from all the shaders, and glslang tells only the list of global variables.
class TypeSharing : public glslang::TIntermTraverser {
 public:
  explicit TypeSharing(const glslang::TIntermediate& tree) {
    for (const TIntermNode* node : tree.findLinkerObjects()->getSequence())
      globals_[node->getAsSymbolNode()->getId()] = node->getAsSymbolNode();
  }

  void visitSymbol(glslang::TIntermSymbol* symbol) override {
    const auto global = globals_.find(symbol->getId());
    if (global != globals_.end() && global->second != symbol) symbol->setType(global->second->getType());
  }

 private:
  std::map<long long, const glslang::TIntermSymbol*> globals_;
};

}  // namespace

void merge(Trees trees) {
  shareFragCoordLayout(trees);
  for (const glslang::TIntermediate* source : trees)
    if (const int vertices = glslang::TQualifier::mapGeometryToSize(source->getInputPrimitive()))
      for (glslang::TIntermediate* tree : trees) {
        tree->setInputPrimitive(source->getInputPrimitive());
        sizeInputs(*tree, vertices);
      }

  glslang::TIntermediate& merged = *trees[0];
  TInfoSink log;
  for (glslang::TIntermediate* tree : trees.subspan(1)) merged.merge(log, *tree);
  if (merged.getNumErrors() != 0) throw Error("{}", log.info.c_str());
  if (merged.getTreeRoot() == nullptr) return;
  TypeSharing sharing(merged);
  merged.getTreeRoot()->traverse(&sharing);
}

}  // namespace rastrum::glsl
