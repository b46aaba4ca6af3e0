// What a module's code does with its variables, and what it asks of the pipeline.
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <set>

#include "glsl/limits.h"
#include "glsl/spirv/module.h"
#include "raster/error.h"

namespace rastrum::glsl::spirv {

void Module::findVariables() {
  std::set<Id> used;
  forEachInstruction([&](const Instruction& instruction) {
    for (const Id input : instruction.inputs())
      if (definitions_[input].op == spv::OpVariable) used.insert(input);

    const auto noteStore = [&](Id pointer, Id constant) {
      const auto [entry, isFirst] = storedConstants_.emplace(variableBehind(pointer), constant);
      if (entry->second != constant) entry->second = 0;
    };
    if (instruction.op == spv::OpExtInst && instruction[1] == GLSLstd450Modf) noteStore(instruction[3], 0);
    if (instruction.op != spv::OpStore) return;
    const bool isWhole = definitions_[instruction[0]].op == spv::OpVariable;
    const bool isConstant = definitions_[instruction[1]].op == spv::OpConstantComposite;
    noteStore(instruction[0], isWhole && isConstant ? instruction[1] : 0);
  });
  variables_.assign(used.begin(), used.end());
}

Id Module::elementTypeOf(Id variable) const {
  Id type = definitions_[definitions_[variable].type][1];
  while (definitions_[type].op == spv::OpTypeArray) type = definitions_[type][0];
  return type;
}

std::string_view Module::nameOfMember(Id variable, int member) const {
  return memberNames_.at({elementTypeOf(variable), member});
}

bool Module::reachesMember(Id variable, int member) const {
  const size_t operand = layoutOf(variable).kind == Layout::Kind::Struct ? 1 : 2;
  bool found = false;
  forEachInstruction([&](const Instruction& chain) {
    found |= chain.op == spv::OpAccessChain && chain[0] == variable && chain.operands.size() > operand &&
             int(definitions_[chain[operand]][0]) == member;
  });
  return found;
}

std::string_view Module::nameOf(Id variable) const {
  const Id type = elementTypeOf(variable);
  const auto name = names_.find(blockTypes_.contains(type) ? type : variable);
  return name == names_.end() ? "" : name->second;
}

Id Module::find(std::string_view name, std::optional<spv::StorageClass> storage) const {
  const auto found = std::ranges::find_if(variables_, [&](Id variable) {
    return (storage ? storageOf(variable) == storage : storageOf(variable) <= spv::StorageClassOutput) &&
           nameOf(variable) == name;
  });
  return found == variables_.end() ? 0 : *found;
}

Id Module::variableBehind(Id pointer) const {
  return definitions_[pointer].op == spv::OpVariable ? pointer : variableBehind(definitions_[pointer][0]);
}

Id Module::constantIn(Id variable) const {
  const auto stored = storedConstants_.find(variable);
  const bool isPlain =
      storageOf(variable) != spv::StorageClassOutput && definitions_[variable].operands.size() == 1;
  return stored != storedConstants_.end() && isPlain ? stored->second : 0;
}

bool Module::isSameInAllLanes(Id variable) const {
  return storageOf(variable) == spv::StorageClassUniformConstant ||
         storageOf(variable) == spv::StorageClassUniform || constantIn(variable) != 0;
}

int Module::partsReached(Id variable) const {
  const uint32_t all = layoutOf(variable).count;
  const auto isWhole = [&](Id id) {
    return id == variable || (definitions_[id].op == spv::OpLoad && definitions_[id][0] == variable);
  };
  uint32_t reached = 0;
  forEachInstruction([&](const Instruction& user) {
    if (user.op == spv::OpLoad || std::ranges::none_of(user.inputs(), isWhole)) return;
    uint32_t last = all - 1;
    if (user.op == spv::OpAccessChain && definitions_[user[1]].op == spv::OpConstant)
      last = definitions_[user[1]][0];
    if (user.op == spv::OpCompositeExtract) last = user[1];
    if (user.op == spv::OpVectorShuffle) last = std::ranges::max(user.operands.subspan(2));
    reached = std::max(reached, std::min(last, all - 1) + 1);
  });
  return int(reached);
}

int Module::operationsOf(const Instruction& instruction) const {
  constexpr int kTextureRead = 50, kSeries = 25, kDeterminant = 100, kSimpleFunction = 3, kDotProduct = 7;
  if (instruction.samplesTexture() || instruction.op == spv::OpImageFetch) return kTextureRead;
  if (instruction.op == spv::OpStore) return layoutOf(instruction[1]).scalars;
  if (instruction.type == 0 || instruction.op == spv::OpAccessChain || instruction.op == spv::OpVariable)
    return 1;
  const int scalars = layoutOfType(instruction.type).scalars;
  if (instruction.op >= spv::OpVectorTimesMatrix && instruction.op <= spv::OpDot)
    return scalars * kDotProduct;
  if (instruction.op >= spv::OpVectorShuffle && instruction.op <= spv::OpCompositeInsert) return 0;
  if (instruction.op != spv::OpExtInst) return scalars;
  const uint32_t function = instruction[1];
  if (function == GLSLstd450Determinant) return kDeterminant;
  return scalars *
         (function >= GLSLstd450Sin && function <= GLSLstd450MatrixInverse ? kSeries : kSimpleFunction);
}

void Module::checkSize() const {
  int64_t operations = 0, inMemory = 0;
  forEachInstruction([&](const Instruction& instruction) { operations += operationsOf(instruction); });
  if (operations > kMaxOperations)
    throw Error("a shader has about {} operations; the limit is {}", operations, kMaxOperations);
  for (const Id variable : variables_)
    if (!isSameInAllLanes(variable)) inMemory += layoutOf(variable).scalars;
  if (inMemory > kMaxScalarsInMemory)
    throw Error("a shader's arrays have {} components; the limit is {}", inMemory, kMaxScalarsInMemory);
}

bool Module::discards() const {
  return std::ranges::any_of(blocks_, [](const Block& block) { return block.exit.op == spv::OpKill; });
}

bool Module::takesDerivatives() const {
  bool found = false;
  forEachInstruction([&](const Instruction& instruction) { found |= instruction.takesDerivatives(); });
  return found;
}

}  // namespace rastrum::glsl::spirv
