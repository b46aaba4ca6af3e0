#include "glsl/ir/spilling.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "raster/simd/lanes.h"

namespace rastrum::glsl::ir {
namespace {

// Casts and addresses cost nothing, and a load or a broadcast no more than the load that it spares.
bool isCheapToRepeat(LLVMValueRef instruction) {
  // The doubles of an integer division would not fit in a slot.
  if (Value{instruction}.isWide() &&
      LLVMGetTypeKind(LLVMGetElementType(LLVMTypeOf(instruction))) == LLVMDoubleTypeKind)
    return true;
  switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMBitCast:
    case LLVMGetElementPtr:
    case LLVMInsertElement:
    case LLVMShuffleVector: return true;
    case LLVMLoad: return Builder::loadsInput(instruction);
    default: return false;
  }
}

class Spiller {
 public:
  Spiller(std::span<const Label> resumptions, Label dispatch, Address frame, size_t usedBytes)
      : resumptions_(resumptions),
        dispatch_(dispatch),
        frame_(frame),
        usedBytes_(usedBytes),
        blocks_(blocksOf(LLVMGetBasicBlockParent(dispatch))) {
    for (size_t index = 0; index < blocks_.size(); ++index) indexOf_[blocks_[index]] = index;
  }

  size_t run() {
    for (Label block : blocks_) {
      for (LLVMValueRef user : instructionsOf(block)) {
        const bool isPhi = LLVMGetInstructionOpcode(user) == LLVMPHI;
        for (int operand = 0; operand < LLVMGetNumOperands(user); ++operand) {
          // A phi takes each input at the end of the block that it comes from.
          LLVMValueRef place =
              isPhi ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, operand)) : user;
          if (isPhi) recovered_.clear();
          LLVMSetOperand(user, operand, recover(LLVMGetOperand(user, operand), place));
          if (isPhi) recovered_.clear();
        }
      }
      recovered_.clear();
    }
    return usedBytes_;
  }

 private:
  // Which blocks a resumed packet can reach without passing through this one.
  const std::vector<bool>& reachedWithout(Label avoided) {
    std::vector<bool>& reached = reachedWithout_[avoided];
    if (!reached.empty()) return reached;
    reached.resize(blocks_.size());
    std::vector<Label> pending(resumptions_.begin(), resumptions_.end());
    while (!pending.empty()) {
      Label block = pending.back();
      pending.pop_back();
      if (block == avoided || block == dispatch_ || reached[indexOf_[block]]) continue;
      reached[indexOf_[block]] = true;
      LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
      for (unsigned next = 0; next < LLVMGetNumSuccessors(exit); ++next)
        pending.push_back(LLVMGetSuccessor(exit, next));
    }
    return reached;
  }

  bool isLost(LLVMValueRef value, Label where) {
    if (LLVMIsAInstruction(value) == nullptr) return false;
    Label home = LLVMGetInstructionParent(value);
    return home != where && home != dispatch_ && home != blocks_[0] && reachedWithout(home)[indexOf_[where]];
  }

  // The value, as an instruction just before `place` can have it.
  LLVMValueRef recover(LLVMValueRef value, LLVMValueRef place) {
    if (!isLost(value, LLVMGetInstructionParent(place))) return value;
    if (const auto known = recovered_.find(value); known != recovered_.end()) return known->second;
    if (!isCheapToRepeat(value)) {
      const size_t slot = slotOf(value);
      LLVMPositionBuilderBefore(instructions_, place);
      return recovered_[value] =
                 LLVMBuildLoad2(instructions_, LLVMTypeOf(value), builder().offset(frame_, slot).ref, "");
    }
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (int operand = 0; operand < LLVMGetNumOperands(copy); ++operand)
      LLVMSetOperand(copy, operand, recover(LLVMGetOperand(copy, operand), place));
    LLVMPositionBuilderBefore(instructions_, place);
    LLVMInsertIntoBuilder(instructions_, copy);
    return recovered_[value] = copy;
  }

  // The first time that this is asked, the value is stored there as soon as it is made.
  size_t slotOf(LLVMValueRef value) {
    const auto [slot, isNew] = slots_.emplace(value, usedBytes_);
    if (!isNew) return slot->second;
    usedBytes_ += sizeof(IntLanes);
    LLVMValueRef next = LLVMGetNextInstruction(value);
    while (LLVMGetInstructionOpcode(next) == LLVMPHI) next = LLVMGetNextInstruction(next);
    LLVMPositionBuilderBefore(instructions_, next);
    LLVMBuildStore(instructions_, value, builder().offset(frame_, slot->second).ref);
    return slot->second;
  }

  std::span<const Label> resumptions_;
  Label dispatch_;
  Address frame_;
  size_t usedBytes_;
  std::vector<Label> blocks_;
  LLVMBuilderRef instructions_ = builder().instructions();
  std::unordered_map<Label, size_t> indexOf_;
  std::unordered_map<Label, std::vector<bool>> reachedWithout_;
  std::unordered_map<LLVMValueRef, size_t> slots_;
  std::map<LLVMValueRef, LLVMValueRef> recovered_;  // So far in the current block.
};

}  // namespace

size_t spillAcross(std::span<const Label> resumptions, Label dispatch, Address frame, size_t usedBytes) {
  return Spiller(resumptions, dispatch, frame, usedBytes).run();
}

}  // namespace rastrum::glsl::ir
