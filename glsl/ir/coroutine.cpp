#include "glsl/ir/coroutine.h"

#include <utility>

#include "glsl/abi.h"
#include "glsl/ir/interleaving.h"
#include "glsl/ir/spilling.h"

namespace rastrum::glsl::ir {

Coroutine::Coroutine(size_t inputStride, size_t outputStride)
    : function_(builder().beginFunction()),
      draw_(builder().parameter(0)),
      dispatch_(builder().newLabel()),
      start_(builder().newLabel()),
      nextPacket_(builder().newLabel()),
      frameBytes_(sizeof(PacketFrame)) {
  Builder& code = builder();

  const Address remaining = code.allocateValue(false);
  code.store(remaining, code.load(call(offsetof(Call, packets)), false));
  code.jump(dispatch_);

  code.begin(dispatch_);
  const Int packets(code.load(remaining, false));
  laterPackets_ = packets & (packets - 1);
  packet_ = Int(code.lowestBit(packets));
  const auto element = [&](size_t array, Int stride) {
    return code.offset(code.loadAddress(call(array)), packet_ * stride);
  };
  inputs_ = element(offsetof(Call, inputs), inputStride);
  outputs_ = element(offsetof(Call, outputs), outputStride);
  frame_ = element(offsetof(Call, frames), Int(code.load(call(offsetof(Call, frameBytes)), false)));
  texelWords_ = code.offset(call(offsetof(Call, texelWords)), packet_ * sizeof(TexelWords));
  answer_ = code.offset(call(offsetof(Call, stops)), packet_ * sizeof(int32_t));
  code.jump(start_);

  code.moveTo(nextPacket_);
  code.store(remaining, laterPackets_);
  Label done = code.newLabel();
  code.branch(laterPackets_, dispatch_, done);
  code.moveTo(done);
  code.finish();

  // The first block only sets variables to zero, so that more can be added to it at any time.
  code.moveTo(start_);
  Label body = code.newLabel();
  code.jump(body);
  code.begin(body);
}

Address Coroutine::newValue(bool isWide) {
  const Address address = builder().allocateValue(isWide);
  const Detour detour(start_);
  builder().store(address, isWide ? builder().widen(Int(0)) : Int(0));
  return address;
}

Address Coroutine::newRegisters(int count) {
  const Address address = builder().allocate(count * sizeof(IntLanes));
  const Detour detour(start_);
  builder().clear(address, count * sizeof(IntLanes));
  return address;
}

Address Coroutine::newArray(int count) {
  const size_t bytes = count * sizeof(IntLanes);
  const Detour detour(start_);
  const Address address = builder().offset(frame_, std::exchange(frameBytes_, frameBytes_ + bytes));
  builder().clear(address, bytes);
  return address;
}

void Coroutine::suspend(Int why) {
  builder().store(answer_, why);
  suspensions_.push_back({builder().here(), builder().newLabel()});
  builder().jump(suspensions_.back().after);
  builder().begin(suspensions_.back().after);
}

void Coroutine::stop(Int why) {
  builder().store(answer_, why);
  builder().jump(nextPacket_);
}

// Where too few are left, the last one runs more than once, and writes the same results each time.
void Coroutine::runTogether(int packets) {
  if (packets == 1) return;
  Builder& code = builder();
  LLVMPositionBuilderBefore(code.instructions(), laterPackets_.ref);
  Int current(Value{LLVMGetOperand(packet_.ref, 0)}), later = current & (current - 1);
  std::vector<Value> others;
  while (std::ssize(others) + 1 < packets) {
    current = select(later != 0, later, current);
    others.push_back(code.lowestBit(current));
    later = later & (later - 1);
  }
  LLVMReplaceAllUsesWith(laterPackets_.ref, later.ref);
  interleave(packet_, others);
}

size_t Coroutine::split() {
  if (suspensions_.empty()) return frameBytes_;
  std::vector<Label> resumptions;
  resumptions.reserve(suspensions_.size());
  for (const Suspension& suspension : suspensions_) resumptions.push_back(suspension.after);
  frameBytes_ = spillAcross(resumptions, dispatch_, frame_, frameBytes_);

  Builder& code = builder();
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(dispatch_));
  code.moveTo(dispatch_);
  const Value where = code.load(call(offsetof(Call, resumeAfter)), false);
  LLVMValueRef choice = LLVMBuildSwitch(code.instructions(), where.ref, start_, suspensions_.size());
  for (size_t index = 0; index < suspensions_.size(); ++index) {
    LLVMSetSuccessor(LLVMGetBasicBlockTerminator(suspensions_[index].before), 0, nextPacket_);
    LLVMAddCase(choice, Int(index).ref, suspensions_[index].after);
  }
  return frameBytes_;
}

}  // namespace rastrum::glsl::ir
