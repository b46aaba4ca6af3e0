// Adds probes to a shader's tree. A probe is an output variable that nothing reads, so a store to it survives
// inlining and SSA, and keeps its value alive:
//
//   x = f(y);         call = 0; x = f(y); probeOfX = x; statement = 0;
//   if (x < 1.0) ..   if (kept = x < 1.0, branch = kept) ..
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "glsl/limits.h"
#include "glsl/parse/parser.h"
#include "glsl/parse/tree.h"
#include "glsl/preprocess/quirks.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

using glslang::TIntermAggregate, glslang::TIntermBinary, glslang::TIntermSymbol, glslang::TIntermTyped;

bool isMemberOfBlock(TIntermTyped* node) {
  TIntermBinary* access = node->getAsBinaryNode();
  return access != nullptr && access->getOp() == glslang::EOpIndexDirectStruct &&
         access->getLeft()->getAsSymbolNode() != nullptr &&
         access->getLeft()->getBasicType() == glslang::EbtBlock;
}

// A variable, or one member of a block.
struct WatchedVariable {
  explicit WatchedVariable(TIntermTyped* place) {
    while (place->getAsBinaryNode() != nullptr && !isMemberOfBlock(place))
      place = place->getAsBinaryNode()->getLeft();
    TIntermBinary* access = place->getAsBinaryNode();
    node = place;
    symbol = (access != nullptr ? access->getLeft() : place)->getAsSymbolNode();
    if (access != nullptr) member = access->getRight()->getAsConstantUnion()->getConstArray()[0].getIConst();
  }

  std::string name() const {
    std::string own(symbol->getName());
    if (member < 0) return own;
    const std::string field((*symbol->getType().getStruct())[member].type->getFieldName());
    return glslang::IsAnonymous(symbol->getName()) ? field : own + "." + field;
  }

  TIntermTyped* node;
  TIntermSymbol* symbol;
  int member = -1;
};

// What an expression does besides giving a value.
struct Effects : glslang::TIntermTraverser {
  explicit Effects(TIntermNode* node) { node->traverse(this); }

  bool visitBinary(glslang::TVisit, TIntermBinary* node) override {
    if (node->modifiesState()) written.emplace_back(node->getLeft());
    if (isMemberOfBlock(node) && node->getLeft()->getQualifier().isPipeInput()) inputs.emplace_back(node);
    return true;
  }
  bool visitUnary(glslang::TVisit, glslang::TIntermUnary* node) override {
    if (node->modifiesState()) written.emplace_back(node->getOperand());
    return true;
  }
  bool visitAggregate(glslang::TVisit, TIntermAggregate* node) override {
    const glslang::TIntermSequence& arguments = node->getSequence();
    if (node->getOp() == glslang::EOpModf) written.emplace_back(arguments[1]->getAsTyped());
    if (node->getOp() != glslang::EOpFunctionCall) return node->getOp() != glslang::EOpLinkerObjects;
    calls = true;
    for (size_t index = 0; index < node->getQualifierList().size(); ++index)
      if (const auto way = node->getQualifierList()[index];
          way == glslang::EvqOut || way == glslang::EvqInOut)
        written.emplace_back(arguments[index]->getAsTyped());
    return true;
  }
  void visitSymbol(TIntermSymbol* node) override {
    if (node->getQualifier().isPipeInput()) inputs.emplace_back(node);
  }

  std::vector<WatchedVariable> written, inputs;
  bool calls = false;
};

bool canBeProbed(const glslang::TType& type) {
  return type.getBasicType() != glslang::EbtBlock && type.getBasicType() != glslang::EbtVoid &&
         !type.containsOpaque() && !type.containsUnsizedArray() &&
         type.computeNumComponents() <= kMaxProbeScalars;
}

void listParts(const glslang::TType& type, std::string name, std::vector<ShaderVariable>& parts) {
  if (type.isArray()) {
    for (int index = 0; index < type.getOuterArraySize(); ++index)
      listParts(glslang::TType(type, 0), fmt::format("{}[{}]", name, index), parts);
  } else if (type.isStruct()) {
    for (const glslang::TTypeLoc& member : *type.getStruct())
      listParts(*member.type, name + "." + std::string(member.type->getFieldName()), parts);
  } else {
    const Type basic = basicTypeOf(type);
    restoreNames(name.data());
    parts.push_back({std::move(name), ShaderVariable::Scalar(basic.scalar), basic.columns, basic.rows});
  }
}

class ProbeWriter {
 public:
  ProbeWriter(glslang::TIntermediate& tree, std::vector<Probe>& probes) : tree_(tree), probes_(probes) {}

  // What lies between the functions sets the global variables, and runs first.
  void addToShader() {
    glslang::TIntermSequence& globals = tree_.getTreeRoot()->getAsAggregate()->getSequence();
    TIntermAggregate* inputs = sequence();
    reportAll(Effects(tree_.getTreeRoot()).inputs, inputs);
    for (int functions = 0; TIntermNode * &global : globals) {
      TIntermAggregate* aggregate = global->getAsAggregate();
      if (aggregate == nullptr || aggregate->getOp() == glslang::EOpLinkerObjects) continue;
      const bool isFunction = aggregate->getOp() == glslang::EOpFunction;
      scope_ = isFunction ? ++functions : Probe::kGlobal;
      function_ = isFunction ? aggregate->getName().substr(0, aggregate->getName().find('(')).c_str() : "";
      restoreNames(function_.data());
      global = isFunction ? function(aggregate) : statement(global);
    }
    globals.insert(globals.begin(), inputs);
  }

 private:
  using Kind = Probe::Kind;

  static TIntermAggregate* sequence(glslang::TOperator kind = glslang::EOpSequence) {
    return new TIntermAggregate(kind);
  }
  static void append(TIntermAggregate* to, TIntermNode* node) { to->getSequence().push_back(node); }

  TIntermSymbol* newSymbol(const std::string& name, const glslang::TType& like,
                           glslang::TStorageQualifier storage) {
    auto* symbol = new TIntermSymbol(nextId_++, glslang::TString(name), like);
    symbol->getQualifier().clear();
    symbol->getQualifier().storage = storage;
    return symbol;
  }

  static TIntermTyped* assign(TIntermSymbol* to, TIntermTyped* value) {
    auto* assignment = new TIntermBinary(glslang::EOpAssign);
    assignment->setLeft(to);
    assignment->setRight(value);
    assignment->setType(to->getType());
    return assignment;
  }

  TIntermSymbol* newProbe(Probe probe, const glslang::TType& type) {
    if (probes_.size() == kMaxProbes) throw Error("it has over {} statements and variables", kMaxProbes);
    probes_.push_back(std::move(probe));
    return newSymbol(probeName(probes_.size() - 1), type, glslang::EvqVaryingOut);
  }

  void reportAll(const std::vector<WatchedVariable>& variables, TIntermAggregate* into) {
    std::vector<TIntermSymbol*> reported;
    for (const WatchedVariable& variable : variables) {
      const glslang::TType& type = variable.node->getType();
      if (variable.symbol == nullptr || variable.symbol->getName().empty() || !canBeProbed(type)) continue;
      TIntermSymbol*& probe = probeOfVariable_[{variable.symbol->getId(), variable.member}];
      if (probe == nullptr) {
        const glslang::TQualifier& qualifier = variable.symbol->getQualifier();
        const bool isGlobal =
            qualifier.storage == glslang::EvqGlobal || qualifier.isPipeInput() || qualifier.isPipeOutput();
        Probe described{.scope = isGlobal ? Probe::kGlobal : scope_};
        listParts(type, variable.name(), described.parts);
        probe = newProbe(std::move(described), type);
      }
      if (std::ranges::count(reported, probe) == 0)
        append(into, assign(reported.emplace_back(probe), variable.node));
    }
  }

  TIntermTyped* endStep(Kind kind, const TIntermNode* at, TIntermTyped* result = nullptr) {
    Probe probe{kind, at->getLoc().line, scope_, function_};
    if (result != nullptr) listParts(result->getType(), "", probe.parts);
    if (result == nullptr) result = tree_.addConstantUnion(0, at->getLoc());
    return assign(newProbe(std::move(probe), result->getType()), result);
  }

  // An expression that gives the same and ends a step. A statement's value is not kept.
  TIntermTyped* step(Kind kind, const TIntermNode* at, TIntermTyped* expression) {
    const Effects effects(expression);
    TIntermAggregate* all = sequence(glslang::EOpComma);
    all->setType(expression->getType());
    if (effects.calls) append(all, endStep(Kind::Call, at));
    const bool isKept = kind != Kind::Statement && expression->getBasicType() != glslang::EbtVoid;
    TIntermSymbol* kept = isKept ? newSymbol("kept", expression->getType(), glslang::EvqTemporary) : nullptr;
    append(all, isKept ? assign(kept, expression) : expression);
    reportAll(effects.written, all);
    append(all, endStep(kind, at, isKept && canBeProbed(kept->getType()) ? kept : nullptr));
    if (isKept) {
      append(all, kept);
      all->setType(kept->getType());
    }
    return all;
  }

  TIntermNode* function(TIntermAggregate* definition) {
    glslang::TIntermSequence& parts = definition->getSequence();
    std::vector<WatchedVariable> given;
    for (TIntermNode* parameter : parts[0]->getAsAggregate()->getSequence())
      if (parameter->getAsTyped()->getQualifier().storage != glslang::EvqOut)
        given.emplace_back(parameter->getAsTyped());
    TIntermAggregate* body = sequence();
    reportAll(given, body);
    append(body, endStep(Kind::Entry, definition));
    parts.resize(2);
    if (parts[1] != nullptr) append(body, statement(parts[1]));
    parts[1] = body;
    return definition;
  }

  TIntermNode* jump(glslang::TIntermBranch* branch) {
    const glslang::TOperator op = branch->getFlowOp();
    if (op == glslang::EOpCase || op == glslang::EOpDefault) return branch;
    if (branch->getExpression() != nullptr) {
      branch->setExpression(step(Kind::Return, branch, branch->getExpression()));
      return branch;
    }
    TIntermAggregate* both = sequence();
    append(both, endStep(op == glslang::EOpKill     ? Kind::Discard
                         : op == glslang::EOpReturn ? Kind::Return
                                                    : Kind::Statement,
                         branch));
    append(both, branch);
    return both;
  }

  TIntermNode* loop(glslang::TIntermLoop* old) {
    TIntermTyped *test = old->getTest(), *increment = old->getTerminal();
    const TIntermNode* testsAt =
        old->testFirst() || test->getLoc().line == 0 ? static_cast<TIntermNode*>(old) : test;
    if (test != nullptr) test = step(Kind::Branch, testsAt, test);
    if (increment != nullptr) increment = step(Kind::Statement, old, increment);
    return new glslang::TIntermLoop(statement(old->getBody()), test, increment, old->testFirst());
  }

  TIntermNode* statement(TIntermNode* node) {
    if (node == nullptr) return nullptr;
    if (TIntermAggregate* block = node->getAsAggregate();
        block != nullptr && block->getOp() == glslang::EOpSequence) {
      for (TIntermNode*& each : block->getSequence()) each = statement(each);
      return block;
    }
    if (auto* choice = node->getAsSelectionNode();
        choice != nullptr && choice->getBasicType() == glslang::EbtVoid) {
      TIntermTyped* condition = step(Kind::Branch, choice, choice->getCondition());
      return new glslang::TIntermSelection(condition, statement(choice->getTrueBlock()),
                                           statement(choice->getFalseBlock()));
    }
    if (glslang::TIntermSwitch* cases = node->getAsSwitchNode())
      return new glslang::TIntermSwitch(step(Kind::Branch, cases, cases->getCondition()->getAsTyped()),
                                        statement(cases->getBody())->getAsAggregate());
    if (node->getAsLoopNode() != nullptr) return loop(node->getAsLoopNode());
    if (node->getAsBranchNode() != nullptr) return jump(node->getAsBranchNode());
    return node->getAsConstantUnion() != nullptr ? node : step(Kind::Statement, node, node->getAsTyped());
  }

  glslang::TIntermediate& tree_;
  std::vector<Probe>& probes_;
  std::map<std::pair<long long, int>, TIntermSymbol*> probeOfVariable_;
  long long nextId_ = 1LL << 48;  // Far beyond glslang's own.
  int scope_ = Probe::kGlobal;
  std::string function_;
};

}  // namespace

std::string probeName(size_t number) { return fmt::format("probe {}", number); }

void addProbes(glslang::TIntermediate& tree, std::vector<Probe>& probes) {
  ProbeWriter(tree, probes).addToShader();
}

}  // namespace rastrum::glsl
