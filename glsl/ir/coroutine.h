// The frame of a ShaderFunction: a loop over packets, whose body can stop and later go on.
//
// The body is written as if it never stopped, and LLVM's passes simplify it so. Only then does split() cut it
// at each suspension, and keep in the packet's frame whatever is needed across one.
#pragma once

#include <vector>

#include "glsl/ir/values.h"

namespace rastrum::glsl::ir {

class Coroutine {
 public:
  // Begins a function, and leaves the builder at the start of the body.
  Coroutine(size_t inputStride, size_t outputStride);

  LLVMValueRef function() const { return function_; }
  Address draw() const { return draw_; }
  Address call(size_t field) const { return builder().offset({LLVMGetParam(function_, 1)}, field); }
  // These are the current packet's.
  Address inputs() const { return inputs_; }
  Address outputs() const { return outputs_; }
  Address frame() const { return frame_; }
  Address texelWords() const { return texelWords_; }

  // These three are zero when a packet starts. LLVM turns the first two into registers, so only the last can
  // be indexed by a variable.
  Address newValue(bool isWide);
  Address newRegisters(int count);
  Address newArray(int count);

  // Each tells the caller why. Call::resumeAfter counts the suspensions.
  void suspend(Int why);
  void stop(Int why);

  // Makes each turn of the loop run that many packets: see interleaving.h.
  void runTogether(int packets);
  // Returns the size of a packet's frame.
  size_t split();

 private:
  struct Suspension {
    Label before, after;
  };

  LLVMValueRef function_;
  Address draw_, inputs_, outputs_, frame_, texelWords_, answer_;
  Int packet_, laterPackets_;
  Label dispatch_, start_, nextPacket_;
  std::vector<Suspension> suspensions_;
  size_t frameBytes_;
};

// A value that changes. LLVM makes registers and phis of it.
class Variable {
 public:
  Variable() = default;
  Variable(Coroutine& owner, bool isWide) : address_(owner.newValue(isWide)), isWide_(isWide) {}

  explicit operator bool() const { return address_.ref != nullptr; }
  Value get() const { return builder().load(address_, isWide_); }
  void set(Value value) const { builder().store(address_, isWide_ ? builder().widen(value) : value); }
  void setWhere(Mask lanes, Value value) const { set(builder().select(lanes, value, get())); }

 private:
  Address address_;
  bool isWide_ = false;
};

}  // namespace rastrum::glsl::ir
