// The instructions that only compute: values in, a value out.
#pragma once

#include <span>
#include <vector>

#include "glsl/ir/values.h"
#include "glsl/spirv/module.h"

namespace rastrum::glsl::translate {

using ir::Address, ir::Builder, ir::builder, ir::Float, ir::Int, ir::Label, ir::Mask, ir::Value;
using spirv::Id, spirv::Instruction;

// A value of any type, as its scalars in order. A matrix is its columns, and a bool is a Mask.
using Scalars = std::vector<Value>;
using Operands = std::span<const Scalars>;

// operators.cpp: + - * / %, comparisons, logic, conversions, derivatives, and taking values apart.
Scalars operate(const spirv::Module& module, const Instruction& instruction, Operands operands);

// functions.cpp: the built-in functions that SPIR-V leaves to the GLSL.std.450 set.
Scalars callBuiltIn(const spirv::Module& module, const Instruction& instruction, Operands operands);

// Calls function(a, b, c) for each component. A scalar operand serves all, and those that are missing repeat
// the last.
template <class Type, class Function>
Scalars componentwise(Operands operands, const Function& function) {
  size_t count = 0;
  for (const Scalars& operand : operands) count = std::max(count, operand.size());
  Scalars result;
  for (size_t component = 0; component < count; ++component) {
    std::array<Type, 3> arguments;
    for (size_t index = 0; index < arguments.size(); ++index)
      arguments[index] = index < operands.size() ? Type(operands[index][component % operands[index].size()])
                                                 : arguments[index - 1];
    result.push_back(function(arguments[0], arguments[1], arguments[2]));
  }
  return result;
}

}  // namespace rastrum::glsl::translate
