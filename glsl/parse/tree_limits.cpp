#include "glsl/parse/tree_limits.h"

#include <glslang/MachineIndependent/localintermediate.h>

#include <algorithm>
#include <map>

#include "glsl/limits.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

class LimitCheck : public glslang::TIntermTraverser {
 public:
  void visitSymbol(glslang::TIntermSymbol* node) override {
    if (scalarsOf(node->getType()) > kMaxScalarsInVariable)
      throw Error("`{}` has over {} components", std::string_view(node->getName()), kMaxScalarsInVariable);
  }

  // These become an instruction or more for each component.
  void visitConstantUnion(glslang::TIntermConstantUnion* node) override {
    if (node->getType().isArray() || node->getType().isStruct()) unroll(node->getType());
  }
  bool visitBinary(glslang::TVisit, glslang::TIntermBinary* node) override {
    if (node->getOp() == glslang::EOpEqual || node->getOp() == glslang::EOpNotEqual) unroll(node->getLeft()->getType());
    return descend();
  }

  bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
    if (node->getOp() == glslang::EOpFunctionCall && ++calls_ > kMaxCalls) throw Error("the shader has over {} calls", kMaxCalls);
    return descend();
  }
  bool visitUnary(glslang::TVisit, glslang::TIntermUnary*) override { return descend(); }
  bool visitSelection(glslang::TVisit, glslang::TIntermSelection*) override { return descend(); }
  bool visitLoop(glslang::TVisit, glslang::TIntermLoop*) override { return descend(); }
  bool visitSwitch(glslang::TVisit, glslang::TIntermSwitch*) override { return descend(); }

 private:
  bool descend() const {
    if (depth > kMaxTreeDepth) throw Error("statements and operators are nested over {} deep", kMaxTreeDepth);
    return true;
  }

  void unroll(const glslang::TType& type) {
    unrolled_ += scalarsOf(type);
    if (unrolled_ > kMaxScalarsInVariable) throw Error("the shader's constants and comparisons have over {} components", kMaxScalarsInVariable);
  }

  // Or any number past the limit.
  int64_t scalarsOf(const glslang::TType& type) {
    int64_t scalars = type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
    if (type.isStruct()) {
      const auto [known, isNew] = scalarsOfStruct_.try_emplace(type.getStruct(), 0);
      if (isNew)
        for (const glslang::TTypeLoc& member : *type.getStruct()) known->second += scalarsOf(*member.type);
      scalars = std::min<int64_t>(known->second, kMaxScalarsInVariable + 1);
    }
    return std::min<int64_t>(scalars * (type.isArray() ? type.getOuterArraySize() : 1), kMaxScalarsInVariable + 1);
  }

  std::map<const glslang::TTypeList*, int64_t> scalarsOfStruct_;
  int64_t unrolled_ = 0;
  int calls_ = 0;
};

}  // namespace

void checkLimits(const glslang::TIntermediate& tree) {
  LimitCheck check;
  if (tree.getTreeRoot() != nullptr) tree.getTreeRoot()->traverse(&check);
}

}  // namespace rastrum::glsl
