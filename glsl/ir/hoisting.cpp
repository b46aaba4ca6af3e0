#include "glsl/ir/hoisting.h"

#include <unordered_map>

#include "glsl/abi.h"

namespace rastrum::glsl::ir {
namespace {

// An instruction of a shader that gives the same for all of a draw.
struct PerDraw {
  LLVMValueRef copy = nullptr;  // In the hoisted function.
  bool isComputed = false;      // And not merely loaded, which the shader can do as well itself.
};
using PerDrawValues = std::unordered_map<LLVMValueRef, PerDraw>;

bool dependsOnlyOn(LLVMValueRef instruction, const PerDrawValues& known) {
  const LLVMTypeKind type = LLVMGetTypeKind(LLVMTypeOf(instruction));
  const LLVMOpcode operation = LLVMGetInstructionOpcode(instruction);
  if (type == LLVMVoidTypeKind || type == LLVMVectorTypeKind || operation == LLVMPHI ||
      operation == LLVMAlloca)
    return false;
  for (int index = 0; index < LLVMGetNumOperands(instruction); ++index) {
    LLVMValueRef operand = LLVMGetOperand(instruction, index);
    if (LLVMIsConstant(operand) == 0 && !known.contains(operand)) return false;
  }
  return true;
}

PerDraw copyOf(LLVMValueRef instruction, const PerDrawValues& known) {
  const LLVMOpcode operation = LLVMGetInstructionOpcode(instruction);
  PerDraw result{LLVMInstructionClone(instruction),
                 operation != LLVMLoad && operation != LLVMBitCast && operation != LLVMGetElementPtr};
  for (int index = 0; index < LLVMGetNumOperands(instruction); ++index) {
    const auto operand = known.find(LLVMGetOperand(instruction, index));
    if (operand == known.end()) continue;
    LLVMSetOperand(result.copy, index, operand->second.copy);
    result.isComputed |= operand->second.isComputed;
  }
  LLVMInsertIntoBuilder(builder().instructions(), result.copy);
  return result;
}

bool isNeededByShader(LLVMValueRef instruction, const PerDrawValues& known) {
  if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMPointerTypeKind) return false;
  for (LLVMUseRef use = LLVMGetFirstUse(instruction); use != nullptr; use = LLVMGetNextUse(use))
    if (!known.contains(LLVMGetUser(use))) return true;
  return false;
}

void hoistFrom(LLVMValueRef shader, Hoisted& hoisted) {
  Builder& code = builder();
  const Address draw{LLVMGetParam(shader, 0)};
  PerDrawValues known{{draw.ref, {code.parameter(0).ref}}};
  std::vector<LLVMValueRef> computed;
  for (Label block : blocksOf(shader)) {
    for (LLVMValueRef instruction : instructionsOf(block)) {
      if (!dependsOnlyOn(instruction, known)) continue;
      if (known.emplace(instruction, copyOf(instruction, known)).first->second.isComputed)
        computed.push_back(instruction);
    }
  }
  std::erase_if(computed, [&](LLVMValueRef instruction) { return !isNeededByShader(instruction, known); });

  Label end = code.here();
  code.moveTo(LLVMGetEntryBasicBlock(shader));
  const Address results = code.loadAddress(code.offset(draw, offsetof(DrawInputs, hoisted)));
  for (LLVMValueRef instruction : computed) {
    const size_t offset = hoisted.words++ * sizeof(int32_t);
    code.moveTo(end);
    LLVMBuildStore(code.instructions(), known[instruction].copy, code.offset(code.parameter(1), offset).ref);
    LLVMPositionBuilderBefore(code.instructions(), instruction);
    LLVMReplaceAllUsesWith(instruction,
                           code.loadInput(code.offset(results, offset), LLVMTypeOf(instruction)));
  }
  code.moveTo(end);
}

}  // namespace

Hoisted hoistUniforms(std::span<const LLVMValueRef> shaders) {
  Hoisted hoisted{builder().beginFunction()};
  for (LLVMValueRef shader : shaders) hoistFrom(shader, hoisted);
  builder().finish();
  if (hoisted.words != 0) return hoisted;
  LLVMDeleteFunction(hoisted.function);
  return {};
}

}  // namespace rastrum::glsl::ir
