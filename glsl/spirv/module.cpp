// Reads SPIR-V's binary form (SPIR-V 1.0, section 2.3), and puts its blocks in order.
#include "glsl/spirv/module.h"

#include <algorithm>
#include <set>
#include <utility>

namespace rastrum::glsl::spirv {
namespace {

constexpr size_t kHeaderWords = 5, kIdCountWord = 3;

struct UnorderedBlock {
  Block block;
  std::vector<Id> targets;
  std::vector<Id> ends;  // Where the construct that it opens merges, and for a loop where it continues.
  bool isVisited = false, isReachable = false;
};
using BlocksByLabel = std::map<Id, UnorderedBlock>;

std::vector<Id> targetsOf(const Instruction& exit) {
  if (exit.op == spv::OpBranch) return {exit[0]};
  if (exit.op == spv::OpBranchConditional) return {exit[1], exit[2]};
  std::vector<Id> targets;
  if (exit.op == spv::OpSwitch)
    for (size_t operand = 1; operand < exit.operands.size(); operand += 2) targets.push_back(exit[operand]);
  return targets;
}

void addToBlock(UnorderedBlock& to, const Instruction& instruction) {
  if (instruction.op == spv::OpSelectionMerge) to.ends = {instruction[0]};
  if (instruction.op == spv::OpLoopMerge) to.ends = {instruction[0], instruction[1]};
  if (to.block.exit.op != spv::OpNop) return;
  switch (instruction.op) {
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: break;
    case spv::OpPhi: to.block.phis.push_back(instruction); break;
    // The one call that is not inlined stands for a discard in a loop's last expression.
    case spv::OpFunctionCall: to.block.exit = {spv::OpKill}; break;
    case spv::OpBranch:
    case spv::OpBranchConditional:
    case spv::OpSwitch:
    case spv::OpKill:
    case spv::OpReturn:
    case spv::OpUnreachable:
      to.block.exit = instruction;
      to.targets = targetsOf(instruction);
      break;
    default: to.block.body.push_back(instruction);
  }
}

// What is visited first comes last once this order is reversed, so a construct's ends follow all inside it.
void visitInPostorder(BlocksByLabel& blocks, Id label, std::vector<Id>& order) {
  UnorderedBlock& block = blocks.at(label);
  if (std::exchange(block.isVisited, true)) return;
  for (const Id end : block.ends) visitInPostorder(blocks, end, order);
  for (size_t target = block.targets.size(); target-- > 0;)
    visitInPostorder(blocks, block.targets[target], order);
  order.push_back(label);
}

}  // namespace

std::vector<Instruction> decode(std::span<const uint32_t> words) {
  std::vector<Instruction> instructions;
  for (size_t at = kHeaderWords; at < words.size();) {
    Instruction instruction{spv::Op(words[at] & spv::OpCodeMask)};
    const size_t end = at + (words[at] >> spv::WordCountShift);
    bool hasResult = false, hasType = false;
    spv::HasResultAndType(instruction.op, &hasResult, &hasType);
    ++at;
    if (hasType) instruction.type = words[at++];
    if (hasResult) instruction.result = words[at++];
    instruction.operands = words.subspan(at, end - at);
    instructions.push_back(instruction);
    at = end;
  }
  return instructions;
}

std::vector<Id> Instruction::inputs() const {
  std::vector<Id> ids(operands.begin(), operands.end());
  const auto keepFirst = [&](size_t count) { ids.resize(std::min(count, ids.size())); };
  switch (op) {
    case spv::OpBranch:
    case spv::OpVariable: return {};
    case spv::OpLoad:
    case spv::OpBranchConditional:
    case spv::OpSwitch:
    case spv::OpCompositeExtract: keepFirst(1); break;
    case spv::OpStore:
    case spv::OpCompositeInsert:
    case spv::OpVectorShuffle: keepFirst(2); break;
    case spv::OpExtInst: ids.erase(ids.begin(), ids.begin() + 2); break;
    case spv::OpPhi:
      for (size_t pair = 0; pair < ids.size() / 2; ++pair) ids[pair] = ids[2 * pair];
      keepFirst(ids.size() / 2);
      break;
    default:
      // A mask says which optional operands follow.
      if (const size_t mask = comparesDepth() ? 3 : 2;
          (samplesTexture() || op == spv::OpImageFetch) && mask < ids.size())
        ids.erase(ids.begin() + ptrdiff_t(mask));
  }
  return ids;
}

Module::Module(std::vector<uint32_t> words) : words_(std::move(words)), definitions_(words_[kIdCountWord]) {
  const std::vector<Instruction> all = decode(words_);
  Id main = 0;
  for (const Instruction& instruction : all) {
    if (instruction.result != 0) definitions_[instruction.result] = instruction;
    if (instruction.op == spv::OpEntryPoint) main = instruction[1];
    if (instruction.op == spv::OpName)
      names_[instruction[0]] = reinterpret_cast<const char*>(&instruction.operands[1]);
    if (instruction.op == spv::OpMemberName)
      memberNames_[{instruction[0], instruction[1]}] =
          reinterpret_cast<const char*>(&instruction.operands[2]);
    if (instruction.op == spv::OpDecorate && instruction[1] == spv::DecorationBlock)
      blockTypes_.insert(instruction[0]);
    readType(instruction);
  }
  const auto start = std::ranges::find(all, main, &Instruction::result) + 1;
  readBlocks({start, std::ranges::find(start, all.end(), spv::OpFunctionEnd, &Instruction::op)});
  findVariables();
}

bool Module::isFloat(Id value) const {
  const Instruction* type = &definitions_[definitions_[value].type];
  while (type->op == spv::OpTypeVector || type->op == spv::OpTypeMatrix) type = &definitions_[(*type)[0]];
  return type->op == spv::OpTypeFloat;
}

void Module::readType(const Instruction& type) {
  const auto define = [&](Layout layout) { layouts_[type.result] = std::move(layout); };
  switch (type.op) {
    case spv::OpTypeBool: return define(Layout::scalar(Layout::Kind::Bool));
    case spv::OpTypeInt:
    case spv::OpTypeFloat: return define(Layout::scalar(Layout::Kind::Number));
    case spv::OpTypeImage:
    case spv::OpTypeSampledImage: return define(Layout::scalar(Layout::Kind::Sampler));
    case spv::OpTypeVector:
    case spv::OpTypeMatrix: return define(Layout::sequence(layoutOfType(type[0]), int(type[1])));
    case spv::OpTypeArray:
      return define(Layout::sequence(layoutOfType(type[0]), int(definitions_[type[1]][0])));
    case spv::OpTypePointer: return define(layoutOfType(type[1]));
    case spv::OpTypeStruct: {
      std::vector<Layout> members;
      for (const Id member : type.operands) members.push_back(layoutOfType(member));
      return define(Layout::structure(std::move(members)));
    }
    default: return;
  }
}

void Module::readBlocks(std::span<const Instruction> function) {
  BlocksByLabel unordered;
  Id label = 0;
  for (const Instruction& instruction : function) {
    if (instruction.op == spv::OpLabel) {
      label = instruction.result;
      unordered[label].block.label = label;
    } else {
      addToBlock(unordered[label], instruction);
    }
  }
  std::vector<Id> order;
  visitInPostorder(unordered, function[0].result, order);
  std::ranges::reverse(order);

  unordered[order[0]].isReachable = true;
  for (const Id each : order) {
    UnorderedBlock& next = unordered[each];
    if (!next.isReachable) continue;
    for (const Id target : next.targets) unordered[target].isReachable = true;
    const int index = definitions_[each].block = next.block.exit.block = int(blocks_.size());
    for (auto* list : {&next.block.phis, &next.block.body})
      for (Instruction& instruction : *list)
        instruction.block = definitions_[instruction.result].block = index;
    blocks_.push_back(std::move(next.block));
  }
  for (Block& block : blocks_) {
    std::set<int> successors;
    for (const Id target : unordered[block.label].targets) successors.insert(blockOf(target));
    block.successors.assign(successors.begin(), successors.end());
  }
}

}  // namespace rastrum::glsl::spirv
