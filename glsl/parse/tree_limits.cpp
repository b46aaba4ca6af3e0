// Holds a parsed shader to limits.h.
#include <algorithm>
#include <map>
#include <unordered_set>

#include "glsl/limits.h"
#include "glsl/parse/tree.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

class LimitCheck : public glslang::TIntermTraverser {
 public:
  void visitSymbol(glslang::TIntermSymbol* node) override {
    if (scalarsOf(node->getType()) > kMaxScalarsInVariable)
      throw Error("`{}` has over {} components", std::string_view(node->getName()), kMaxScalarsInVariable);
  }

  void visitConstantUnion(glslang::TIntermConstantUnion* node) override {
    unroll(node->getType());
    const glslang::TConstUnionArray& scalars = node->getConstArray();
    for (int i = 0; i < scalars.size(); ++i)
      constants_.insert(scalars[i].getType() == glslang::EbtDouble ? scalars[i].getDConst()
                                                                   : scalars[i].getIConst());
    if (constants_.size() > kMaxDistinctConstants)
      throw Error("the shader has over {} different constants", kMaxDistinctConstants);
  }

  bool visitBinary(glslang::TVisit, glslang::TIntermBinary* node) override {
    const glslang::TOperator op = node->getOp();
    if (op == glslang::EOpEqual || op == glslang::EOpNotEqual || op == glslang::EOpAssign)
      unroll(node->getRight()->getType());
    return descend();
  }

  bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
    if (node->getOp() != glslang::EOpFunctionCall) return descend();
    if (++calls_ > kMaxCalls) throw Error("the shader has over {} calls", kMaxCalls);
    for (TIntermNode* argument : node->getSequence()) unroll(argument->getAsTyped()->getType());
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

  // To make, compare or copy an array or a struct can take an instruction for each component.
  void unroll(const glslang::TType& type) {
    if (type.isArray() || type.isStruct()) unrolled_ += scalarsOf(type);
    if (unrolled_ > kMaxScalarsCopied)
      throw Error("the shader copies or compares arrays and structs of over {} components in all",
                  kMaxScalarsCopied);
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
    return std::min<int64_t>(scalars * (type.isArray() ? type.getOuterArraySize() : 1),
                             kMaxScalarsInVariable + 1);
  }

  std::map<const glslang::TTypeList*, int64_t> scalarsOfStruct_;
  std::unordered_set<double> constants_;
  int64_t unrolled_ = 0;
  int calls_ = 0;
};

}  // namespace

void checkLimits(const glslang::TIntermediate& tree) {
  LimitCheck check;
  if (tree.getTreeRoot() != nullptr) tree.getTreeRoot()->traverse(&check);
}

}  // namespace rastrum::glsl
