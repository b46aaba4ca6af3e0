// An LLVM module under construction. Nothing outside this folder calls LLVM.
//
// A Value is 32 bits, either once for all lanes or "wide": once for each. An operation on both kinds widens
// the first, so what is uniform stays scalar by itself.
#pragma once

#include <llvm-c/Core.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rastrum::glsl::ir {

struct Value {
  LLVMValueRef ref = nullptr;

  bool isWide() const;
  bool isFloat() const;
  bool isConstant() const { return LLVMIsConstant(ref) != 0; }
  // Of a constant that is not wide.
  std::optional<int32_t> bits() const;
};

struct Address {
  LLVMValueRef ref = nullptr;
};

using Label = LLVMBasicBlockRef;

// While one exists, the operators of values.h write into it, on this thread.
class Builder {
 public:
  Builder();
  ~Builder();
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;

  LLVMModuleRef module() const { return module_; }
  LLVMBuilderRef instructions() const { return builder_; }

  // Goes on writing in a new function, which takes two addresses and returns nothing.
  LLVMValueRef beginFunction();
  Address parameter(int index) const { return {LLVMGetParam(function_, index)}; }

  // Values

  Value constant(int32_t number) const;
  Value constant(float number) const;
  Value asFloat(Value value);  // These two keep the bits.
  Value asInt(Value value);
  Value widen(Value value);
  Value lane(Value value, Value index);
  Value laneNumbers() const;
  // Lanes from 16 on are those of `second`.
  Value shuffle(Value first, Value second, std::span<const int> lanes);

  Value binary(LLVMOpcode operation, Value a, Value b);
  Value intrinsic(const char* name, Value a);
  Value lowestBit(Value notZero);
  Value convert(LLVMOpcode conversion, Value a);
  // Of 32-bit integers. The quotient must exist and fit.
  Value divide(Value a, Value b, bool isSigned);

  // A mask is an integer with all bits set where it is true.
  Value compare(LLVMRealPredicate predicate, Value a, Value b);
  Value compare(LLVMIntPredicate predicate, Value a, Value b);
  Value select(Value mask, Value yes, Value no);
  Value laneBits(Value mask);

  // Memory. It holds integers, and a wide value takes 64 bytes.

  // On the stack, and not set to anything.
  Address allocate(size_t bytes);
  Address allocateValue(bool isWide);
  Address constantTable(std::span<const Value> constants);
  Address offset(Address base, Value bytes);
  Address offset(Address base, size_t bytes) { return offset(base, constant(int32_t(bytes))); }
  Value load(Address from, bool isWide);
  // These three are for memory that does not change while the function runs.
  Value loadInput(Address from, bool isWide);
  LLVMValueRef loadInput(Address from, LLVMTypeRef type);
  Address loadAddress(Address from);
  static bool loadsInput(LLVMValueRef instruction);
  void store(Address to, Value value);
  void clear(Address start, size_t bytes);
  // One word for each lane.
  Value gather(Address base, Value words);
  void scatter(Address base, Value words, Value value, Value mask);

  // Control flow

  Label newLabel();
  Label here() const { return LLVMGetInsertBlock(builder_); }
  // Places a new block after the last one written, and goes on there.
  void begin(Label label);
  // Goes on writing at the end of that block, or before its jump if it has one.
  void moveTo(Label label);
  void jump(Label to);
  void branch(Value unlessZero, Label yes, Label no);
  // Tells LLVM that the branch just written mostly goes to `yes`, so that it needs no jump to get there.
  void expectYes();
  void finish();
  // Of a C++ function that returns nothing.
  void call(Address function, Address first, Value second);

 private:
  LLVMTypeRef typeLike(Value value, LLVMTypeRef scalar) const;
  void match(Value& a, Value& b);
  Address allocateAtEntry(LLVMTypeRef type);
  Value isSet(Value mask);
  Value callIntrinsic(const char* name, std::vector<LLVMTypeRef> overload,
                      std::vector<LLVMValueRef> arguments);

  LLVMContextRef context_;
  LLVMModuleRef module_;
  LLVMBuilderRef builder_;
  LLVMTypeRef int_, float_, pointer_;
  LLVMValueRef function_ = nullptr;
};

Builder& builder();

// While one exists, instructions are added to another block.
class Detour {
 public:
  explicit Detour(Label block) : resume_(builder().here()) { builder().moveTo(block); }
  ~Detour() { builder().moveTo(resume_); }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;

 private:
  Label resume_;
};

// For the passes that rewrite a function.
std::vector<Label> blocksOf(LLVMValueRef function);
std::vector<LLVMValueRef> instructionsOf(Label block);

}  // namespace rastrum::glsl::ir
