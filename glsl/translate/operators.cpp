// SPIR-V's core instructions that only compute (SPIR-V 1.0, sections 3.32.11 to 3.32.16).
#include <algorithm>

#include "glsl/translate/linear_algebra.h"
#include "raster/error.h"

namespace rastrum::glsl::translate {
namespace {

Float dFdx(Float a) { return quadLane(a, 1) - quadLane(a, 0); }
Float dFdy(Float a) { return quadLane(a, 2) - quadLane(a, 0); }

Value operateOnFloats(spv::Op operation, Float a, Float b) {
  switch (operation) {
    case spv::OpFNegate: return -a;
    case spv::OpFAdd: return a + b;
    case spv::OpFSub: return a - b;
    case spv::OpFMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar: return a * b;
    case spv::OpFDiv: return a / b;
    case spv::OpFMod: return mod(a, b);
    case spv::OpFOrdEqual: return a == b;
    case spv::OpFOrdNotEqual:
    case spv::OpFUnordNotEqual: return a != b;
    case spv::OpFOrdLessThan: return a < b;
    case spv::OpFOrdLessThanEqual: return a <= b;
    case spv::OpFOrdGreaterThan: return a > b;
    case spv::OpFOrdGreaterThanEqual: return a >= b;
    case spv::OpIsNan: return isnan(a);
    case spv::OpIsInf: return isinf(a);
    case spv::OpConvertFToS: return toInt(a);
    case spv::OpConvertFToU: return builder().convert(LLVMFPToUI, clamp(a, 0, 0x1.fffffep31F));
    case spv::OpDPdx: return dFdx(a);
    case spv::OpDPdy: return dFdy(a);
    case spv::OpFwidth: return abs(dFdx(a)) + abs(dFdy(a));
    default: throw Error("SPIR-V's instruction {} is not supported", int(operation));
  }
}

// A CPU traps on a divisor of zero, and on the one quotient that overflows. Here zero divides as 1 does.
Int quotient(Int a, Int b, bool isSigned) {
  const Mask negates = isSigned ? b == -1 : Mask(false);
  return select(negates, 0 - a, Int(builder().divide(a, select((b == 0) | negates, 1, b), isSigned)));
}

Value operateOnIntegers(spv::Op operation, Int a, Int b) {
  switch (operation) {
    case spv::OpSNegate: return 0 - a;
    case spv::OpIAdd: return a + b;
    case spv::OpISub: return a - b;
    case spv::OpIMul: return a * b;
    case spv::OpSDiv: return quotient(a, b, true);
    case spv::OpUDiv: return quotient(a, b, false);
    case spv::OpSMod: return a - quotient(a, b, true) * b;
    case spv::OpUMod: return a - quotient(a, b, false) * b;
    case spv::OpShiftLeftLogical: return a << (b & 31);
    case spv::OpShiftRightArithmetic: return a >> (b & 31);
    case spv::OpShiftRightLogical: return shiftInZeros(a, b & 31);
    case spv::OpNot:
    case spv::OpLogicalNot: return a ^ -1;
    case spv::OpBitwiseAnd:
    case spv::OpLogicalAnd: return a & b;
    case spv::OpBitwiseOr:
    case spv::OpLogicalOr: return a | b;
    case spv::OpBitwiseXor:
    case spv::OpLogicalNotEqual: return a ^ b;
    case spv::OpLogicalEqual: return a ^ b ^ -1;
    case spv::OpIEqual: return a == b;
    case spv::OpINotEqual: return a != b;
    case spv::OpSLessThan: return a < b;
    case spv::OpSLessThanEqual: return !(a > b);
    case spv::OpSGreaterThan: return a > b;
    case spv::OpSGreaterThanEqual: return !(a < b);
    case spv::OpULessThan: return lessUnsigned(a, b);
    case spv::OpULessThanEqual: return !lessUnsigned(b, a);
    case spv::OpUGreaterThan: return lessUnsigned(b, a);
    case spv::OpUGreaterThanEqual: return !lessUnsigned(a, b);
    case spv::OpConvertSToF: return toFloat(a);
    case spv::OpConvertUToF: return builder().convert(LLVMUIToFP, a);
    default: throw Error("SPIR-V's instruction {} is not supported", int(operation));
  }
}

Scalars concatenated(Operands parts) {
  Scalars all;
  for (const Scalars& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

// Where the part that these indices lead to starts, among the scalars of the whole.
int firstScalarOf(const Layout& whole, std::span<const uint32_t> indices) {
  if (indices.empty()) return 0;
  const int index = std::min(int(indices[0]), whole.count - 1);
  return whole.placeOf(index).word + firstScalarOf(whole.part(index), indices.subspan(1));
}

Scalars shuffled(const Scalars& all, std::span<const uint32_t> components) {
  Scalars result;
  for (const uint32_t component : components)
    result.push_back(component < all.size() ? all[component] : Int(0));
  return result;
}

Value extractDynamic(const Scalars& vector, Int index) {
  Value result = vector[0];
  for (int component = 1; component < int(vector.size()); ++component)
    result = builder().select(index > component - 1, vector[component], result);
  return result;
}

Mask combined(const Scalars& masks, bool needsAll) {
  Mask result(masks[0]);
  for (const Value next : std::span(masks).subspan(1))
    result = needsAll ? result & Mask(next) : result | Mask(next);
  return result;
}

}  // namespace

Scalars operate(const spirv::Module& module, const Instruction& instruction, Operands operands) {
  const Scalars& a = operands.front();
  const Scalars& b = operands.back();
  switch (instruction.op) {
    case spv::OpCopyObject:
    case spv::OpBitcast:
    case spv::OpImage: return a;
    case spv::OpCompositeConstruct: return concatenated(operands);
    case spv::OpCompositeExtract: {
      const auto first =
          a.begin() + firstScalarOf(module.layoutOf(instruction[0]), instruction.operands.subspan(1));
      return {first, first + module.layoutOfType(instruction.type).scalars};
    }
    case spv::OpCompositeInsert: {
      Scalars whole = b;
      std::ranges::copy(
          a, whole.begin() + firstScalarOf(module.layoutOf(instruction[1]), instruction.operands.subspan(2)));
      return whole;
    }
    case spv::OpVectorShuffle: return shuffled(concatenated(operands), instruction.operands.subspan(2));
    case spv::OpVectorExtractDynamic: return {extractDynamic(a, Int(b[0]))};
    case spv::OpSelect:
      return componentwise<Value>(
          operands, [](Value mask, Value yes, Value no) { return builder().select(Mask(mask), yes, no); });
    case spv::OpAny: return {combined(a, false)};
    case spv::OpAll: return {combined(a, true)};
    case spv::OpDot: return {dot(a, b)};
    case spv::OpOuterProduct: return product(a, b, 1);
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return product(a, b, module.layoutOf(instruction[0]).count);
    case spv::OpTranspose: return transpose(a, module.layoutOf(instruction[0]).count);
    default: break;
  }
  if (module.isFloat(instruction[0]))
    return componentwise<Float>(
        operands, [&](Float x, Float y, Float) { return operateOnFloats(instruction.op, x, y); });
  return componentwise<Int>(operands,
                            [&](Int x, Int y, Int) { return operateOnIntegers(instruction.op, x, y); });
}

}  // namespace rastrum::glsl::translate
