// Sixteen lanes follow one path. spirv/divergence.h says where they part and where they gather again.
#include <algorithm>

#include "glsl/translate/translator.h"

namespace rastrum::glsl::translate {
namespace {

// Goes on only if the number is not zero.
void leaveIfZero(Value number, Label elsewhere) {
  Label onward = builder().newLabel();
  builder().branch(number, onward, elsewhere);
  builder().begin(onward);
}

}  // namespace

void Translator::translateBlocks() {
  const std::vector<spirv::Block>& blocks = module_.blocks();
  jumpingLanes_ = {coroutine_, true};
  discardedLanes_ = {coroutine_, true};
  turnsTaken_ = {coroutine_, false};
  for (int block = 0; block <= int(blocks.size()); ++block) labels_.push_back(builder().newLabel());
  for (int block = 0; block < int(blocks.size()); ++block)
    waitingLanes_.push_back(divergence_.gathersLanes(block) ? ir::Variable(coroutine_, true)
                                                            : ir::Variable());

  builder().jump(labels_[0]);
  for (block_ = 0; block_ < int(blocks.size()); ++block_) {
    enterBlock();
    for (const Instruction& instruction : blocks[block_].body) translate(instruction);
    leaveBlock();
  }
  builder().begin(labels_.back());
}

void Translator::enterBlock() {
  builder().begin(labels_[block_]);
  const ir::Variable& waiting = waitingLanes_[block_];
  active_ = hasAllLanes() ? !Mask(discardedLanes_.get()) : Mask((waiting ? waiting : jumpingLanes_).get());
  if (waiting) {
    waiting.set(Mask(false));
    if (isWorthSkipping()) leaveIfZero(laneBits(active_), labelOf(divergence_.waitingBefore(block_)));
  }
  for (const Instruction& phi : module_.blocks()[block_].phis) {
    Scalars value;
    for (const ir::Variable& variable : inputsOfPhi(phi)) value.push_back(variable.get());
    define(phi.result, std::move(value));
  }
}

// A test that a CPU cannot predict costs more than a few instructions run for no lane.
bool Translator::isWorthSkipping() const {
  if (hasAllLanes() && !module_.discards()) return false;
  const spirv::Block& block = module_.blocks()[block_];
  const auto testsItself = [&](int successor) {
    return successor > block_ && divergence_.gathersLanes(successor);
  };
  if (!std::ranges::all_of(block.successors, testsItself)) return true;

  constexpr int kWorthSkipping = 40;
  int cost = 0;
  for (const Instruction& instruction : block.body) cost += module_.operationsOf(instruction);
  return cost >= kWorthSkipping;
}

void Translator::leaveBlock() {
  const spirv::Block& block = module_.blocks()[block_];
  if (block.exit.op == spv::OpKill) discardedLanes_.set(Mask(discardedLanes_.get()) | active_);
  if (block.successors.empty()) return builder().jump(labelOf(divergence_.waitingAfter(block_)));
  if (divergence_.splitsLanes(block_)) return splitLanes();

  for (const int successor : std::span(block.successors).first(block.successors.size() - 1)) {
    Label otherwise = builder().newLabel();
    leaveIfZero(choosesSuccessor(successor), otherwise);
    takeEdge(active_, successor);
    builder().begin(otherwise);
  }
  takeEdge(active_, block.successors.back());
}

void Translator::splitLanes() {
  const std::vector<int>& successors = module_.blocks()[block_].successors;
  for (const int successor : successors)
    if (successor > block_) sendLanes(active_ & choosesSuccessor(successor), successor);
  Label onward = labelOf(divergence_.waitingAfter(block_));
  if (successors[0] > block_) return builder().jump(onward);

  // The end of a do-while loop, which turns again if any lane wants to.
  const Mask staying = active_ & choosesSuccessor(successors[0]);
  leaveIfZero(laneBits(staying), onward);
  takeEdge(staying, successors[0]);
}

Mask Translator::choosesSuccessor(int successor) {
  const Instruction& exit = module_.blocks()[block_].exit;
  const auto leadsThere = [&](size_t operand) { return module_.blockOf(exit[operand]) == successor; };
  const Value selector = valueOf(exit[0])[0];
  if (exit.op == spv::OpBranchConditional) return leadsThere(1) ? Mask(selector) : !Mask(selector);

  // A switch has its default first, and then pairs of a number and a label.
  const bool isDefault = leadsThere(1);
  Mask matches(false);
  for (size_t number = 2; number < exit.operands.size(); number += 2)
    if (leadsThere(number + 1) != isDefault) matches = matches | (Int(selector) == exit[number]);
  return isDefault ? !matches : matches;
}

// The lanes take with them the values that the successor's phis choose for this block.
void Translator::sendLanes(Mask lanes, int successor) {
  const ir::Variable& waiting = waitingLanes_[successor];
  const bool joinsOthers = waiting && successor > block_ && !divergence_.isFirstToArrive(block_, successor);
  for (const Instruction& phi : module_.blocks()[successor].phis) {
    for (size_t pair = 0; pair < phi.operands.size(); pair += 2) {
      if (module_.blockOf(phi[pair + 1]) != block_) continue;
      const Scalars value = valueOf(phi[pair]);
      for (size_t index = 0; index < value.size(); ++index)
        inputsOfPhi(phi)[index].setWhere(joinsOthers ? lanes : Mask(true), value[index]);
    }
  }
  (waiting ? waiting : jumpingLanes_).set(joinsOthers ? Mask(waiting.get()) | lanes : lanes);
}

void Translator::takeEdge(Mask lanes, int successor) {
  sendLanes(lanes, successor);
  const bool goesBack = successor <= block_;
  if (goesBack) countTurn();
  builder().jump(
      labelOf(goesBack || !waitingLanes_[successor] ? successor : divergence_.waitingAfter(block_)));
}

void Translator::countTurn() {
  const Int turns = Int(turnsTaken_.get()) + 1;
  turnsTaken_.set(turns);
  Label giveUp = builder().newLabel();
  leaveIfZero(turns < kMaxLoopTurns, giveUp);
  const ir::Detour detour(giveUp);
  coroutine_.stop(kOutOfTurns);
}

const std::vector<ir::Variable>& Translator::inputsOfPhi(const Instruction& phi) {
  std::vector<ir::Variable>& variables = phiInputs_[phi.result];
  while (std::ssize(variables) < module_.layoutOfType(phi.type).scalars)
    variables.emplace_back(coroutine_, divergence_.varies(phi.result));
  return variables;
}

}  // namespace rastrum::glsl::translate
