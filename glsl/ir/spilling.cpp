#include "glsl/ir/spilling.h"

#include <algorithm>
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

std::vector<Label> successorsOf(Label block) {
  LLVMValueRef exit = LLVMGetBasicBlockTerminator(block);
  std::vector<Label> successors(LLVMGetNumSuccessors(exit));
  for (unsigned index = 0; index < successors.size(); ++index)
    successors[index] = LLVMGetSuccessor(exit, index);
  return successors;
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
    return assignSlots();
  }

 private:
  // Blocks count by their place in the function, where only a loop's end leads backwards.
  struct Spill {
    size_t firstBlock = 0, lastBlock = 0;
    std::vector<LLVMValueRef> addresses;  // Their offsets are set last.
  };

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
      std::ranges::copy(successorsOf(block), std::back_inserter(pending));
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
      if (!spills_.contains(value)) storeWhenMade(value);
      LLVMValueRef address = addressOfSlot(value, place);
      return recovered_[value] = LLVMBuildLoad2(instructions_, LLVMTypeOf(value), address, "");
    }
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (int operand = 0; operand < LLVMGetNumOperands(copy); ++operand)
      LLVMSetOperand(copy, operand, recover(LLVMGetOperand(copy, operand), place));
    LLVMPositionBuilderBefore(instructions_, place);
    LLVMInsertIntoBuilder(instructions_, copy);
    return recovered_[value] = copy;
  }

  void storeWhenMade(LLVMValueRef value) {
    spills_[value].firstBlock = indexOf_[LLVMGetInstructionParent(value)];
    spilled_.push_back(value);
    LLVMValueRef next = LLVMGetNextInstruction(value);
    while (LLVMGetInstructionOpcode(next) == LLVMPHI) next = LLVMGetNextInstruction(next);
    LLVMBuildStore(instructions_, value, addressOfSlot(value, next));
  }

  // Leaves the builder just before `place`.
  LLVMValueRef addressOfSlot(LLVMValueRef value, LLVMValueRef place) {
    Spill& spill = spills_[value];
    spill.lastBlock = std::max(spill.lastBlock, indexOf_[LLVMGetInstructionParent(place)]);
    LLVMPositionBuilderBefore(instructions_, place);
    return spill.addresses.emplace_back(builder().offset(frame_, usedBytes_).ref);
  }

  // What is made before a loop and used in it is needed until the loop ends.
  void extendOverLoops() {
    for (size_t last = 0; last < blocks_.size(); ++last) {
      for (Label successor : successorsOf(blocks_[last])) {
        const size_t first = indexOf_[successor];
        if (first > last || successor == dispatch_) continue;
        for (auto& [value, spill] : spills_)
          if (spill.firstBlock < first && spill.lastBlock >= first)
            spill.lastBlock = std::max(spill.lastBlock, last);
      }
    }
  }

  // A batch's frames should stay in the first cache, so values take turns in a slot. This is linear-scan
  // register allocation.
  size_t assignSlots() {
    extendOverLoops();
    std::ranges::stable_sort(spilled_, {}, [&](LLVMValueRef value) { return spills_[value].firstBlock; });
    std::vector<size_t> takenUntil;
    for (LLVMValueRef value : spilled_) {
      const Spill& spill = spills_[value];
      const size_t slot =
          std::ranges::find_if(takenUntil, [&](size_t last) { return last < spill.firstBlock; }) -
          takenUntil.begin();
      takenUntil.resize(std::max(takenUntil.size(), slot + 1));
      takenUntil[slot] = spill.lastBlock;
      for (LLVMValueRef address : spill.addresses)
        LLVMSetOperand(address, 1, builder().constant(int32_t(usedBytes_ + slot * sizeof(IntLanes))).ref);
    }
    return usedBytes_ + takenUntil.size() * sizeof(IntLanes);
  }

  std::span<const Label> resumptions_;
  Label dispatch_;
  Address frame_;
  size_t usedBytes_;
  std::vector<Label> blocks_;
  LLVMBuilderRef instructions_ = builder().instructions();
  std::unordered_map<Label, size_t> indexOf_;
  std::unordered_map<Label, std::vector<bool>> reachedWithout_;
  std::unordered_map<LLVMValueRef, Spill> spills_;
  std::vector<LLVMValueRef> spilled_;               // In an order that does not depend on addresses.
  std::map<LLVMValueRef, LLVMValueRef> recovered_;  // So far in the current block.
};

}  // namespace

size_t spillAcross(std::span<const Label> resumptions, Label dispatch, Address frame, size_t usedBytes) {
  return Spiller(resumptions, dispatch, frame, usedBytes).run();
}

}  // namespace rastrum::glsl::ir
