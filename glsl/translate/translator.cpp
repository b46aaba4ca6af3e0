#include "glsl/translate/translator.h"

#include <spirv/unified1/GLSL.std.450.h>

#include "glsl/spirv/relevance.h"

namespace rastrum::glsl::translate {

Translator::Translator(const Linkage& linkage, Stage stage)
    : linkage_(linkage),
      stage_(stage),
      linked_(linkage.stage(stage)),
      module_(*linked_.code),
      divergence_(module_),
      // Only fragments come several packets at a time.
      coroutine_(stage == Stage::Fragment ? linkage.varyingFloats * sizeof(FloatLanes) : 0,
                 stage == Stage::Fragment ? sizeof(FragmentResult) : 0),
      values_(module_.idCount()),
      leavesItsBlock_(module_.idCount()),
      isRelevant_(spirv::findRelevantValues(module_)),
      active_(true) {
  findValuesThatLeaveTheirBlock();
  placeVariables();
  translateBlocks();
  if (stage == Stage::Vertex) writeVertex(coroutine_.outputs());
  if (stage == Stage::Fragment) writeFragmentOutputs();
  coroutine_.stop(kFinished);
}

void Translator::translate(const Instruction& instruction) {
  // A derivative is the one way to see into a lane that is not active.
  if (instruction.takesDerivatives() && (!hasAllLanes() || module_.discards())) mayInterleave_ = false;
  if (instruction.op >= spv::OpEmitVertex && instruction.op <= spv::OpEndStreamPrimitive)
    return emit(instruction.op);
  if (instruction.op == spv::OpStore && linked_.probes.contains(instruction[0]))
    return report(linked_.probes.at(instruction[0]), valueOf(instruction[1]));
  if (instruction.op == spv::OpStore) return store(instruction[0], valueOf(instruction[1]));
  if (instruction.result != 0 && instruction.op != spv::OpVariable)
    define(instruction.result, resultOf(instruction));
}

Scalars Translator::resultOf(const Instruction& instruction) {
  if (instruction.samplesTexture() || instruction.op == spv::OpImageFetch)
    return isRelevant_[instruction.result] ? readTexture(instruction) : constantValue(instruction);
  switch (instruction.op) {
    case spv::OpImageQuerySize:
    case spv::OpImageQuerySizeLod: return textureSize(instruction);
    case spv::OpAccessChain: return accessChain(instruction);
    case spv::OpLoad: return load(instruction[0]);
    case spv::OpUndef: return constantValue(instruction);
    default: break;
  }
  std::vector<Scalars> operands;
  for (const Id input : instruction.inputs()) operands.push_back(valueOf(input));
  if (instruction.op != spv::OpExtInst) return operate(module_, instruction, operands);

  Scalars result = callBuiltIn(module_, instruction, operands);
  if (instruction[1] == GLSLstd450Modf) {
    // It alone has an output parameter.
    store(instruction[3], {result.begin() + std::ssize(operands[0]), result.end()});
    result.resize(operands[0].size());
  }
  return result;
}

// Blocks that have no lanes are jumped over, so LLVM cannot tell that a value is always made before another
// block uses it. Such a value travels in variables.
void Translator::findValuesThatLeaveTheirBlock() {
  module_.forEachInstruction([&](const Instruction& user) {
    const std::vector<Id> inputs = user.inputs();
    for (size_t input = 0; input < inputs.size(); ++input)
      if (module_[inputs[input]].block != module_.blockThatTakes(user, input))
        leavesItsBlock_[inputs[input]] = true;
  });
}

void Translator::define(Id id, Scalars value) {
  if (leavesItsBlock_[id]) {
    const bool keepsOldLanes = divergence_.outlivesLoop(id);
    for (const Value scalar : value) {
      ir::Variable& variable = keptValues_[id].emplace_back();
      if (scalar.isConstant()) continue;
      variable = {coroutine_, keepsOldLanes || scalar.isWide()};
      variable.setWhere(keepsOldLanes ? active_ : Mask(true), scalar);
    }
  }
  values_[id] = std::move(value);
}

Scalars Translator::valueOf(Id id) {
  const Instruction& source = module_[id];
  if (source.op == spv::OpVariable)
    return {Int(storage_.at(id).start.word), Int(storage_.at(id).start.binding)};
  if (source.block < 0) return constantValue(source);
  Scalars value = values_[id];
  if (source.block == block_) return value;
  for (size_t index = 0; index < value.size(); ++index)
    if (const ir::Variable& variable = keptValues_[id][index]) value[index] = variable.get();
  return value;
}

// Zero for anything else.
Scalars Translator::constantValue(const Instruction& constant) {
  if (constant.op == spv::OpConstant) return {Int(constant[0])};
  if (constant.op == spv::OpConstantTrue) return {Mask(true)};
  Scalars all;
  if (constant.op != spv::OpConstantComposite) {
    all.resize(module_.layoutOfType(constant.type).scalars, Int(0));
    return all;
  }
  for (const Id part : constant.operands) {
    const Scalars scalars = constantValue(module_[part]);
    all.insert(all.end(), scalars.begin(), scalars.end());
  }
  return all;
}

}  // namespace rastrum::glsl::translate
