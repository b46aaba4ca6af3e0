#include "glsl/ir/interleaving.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace rastrum::glsl::ir {
namespace {

std::vector<LLVMValueRef> allThatDependsOn(LLVMValueRef source) {
  std::vector<LLVMValueRef> found{source};
  std::unordered_set<LLVMValueRef> seen{source};
  for (size_t next = 0; next < found.size(); ++next)
    for (LLVMUseRef use = LLVMGetFirstUse(found[next]); use != nullptr; use = LLVMGetNextUse(use))
      if (seen.insert(LLVMGetUser(use)).second) found.push_back(LLVMGetUser(use));
  found.erase(found.begin());
  return found;
}

// Of a function's wide arithmetic.
struct Work {
  int instructions = 0, longestChain = 0;
  bool loops = false;
};

Work measure(LLVMValueRef function) {
  Work work;
  std::unordered_map<LLVMValueRef, int> chains;
  for (Label block : blocksOf(function)) {
    for (LLVMValueRef instruction : instructionsOf(block)) {
      if (!Value{instruction}.isWide()) continue;
      int chain = 0;
      for (int index = 0; index < LLVMGetNumOperands(instruction); ++index) {
        const Value operand{LLVMGetOperand(instruction, index)};
        if (!operand.isWide() || operand.isConstant()) continue;
        work.loops |= !chains.contains(operand.ref);
        chain = std::max(chain, chains[operand.ref]);
      }
      const int cost = LLVMIsABitCastInst(instruction) != nullptr ? 0 : 1;
      work.instructions += cost;
      work.longestChain = std::max(work.longestChain, chains[instruction] = chain + cost);
    }
  }
  return work;
}

}  // namespace

int packetsWorthInterleaving(LLVMValueRef function, Simd simd) {
  // A CPU overlaps shorter chains by itself. More instructions take long to compile, and seldom wait.
  constexpr int kLongChain = 32, kMostInstructions = 3000;
  const Work work = measure(function);
  if (work.longestChain < kLongChain && !work.loops) return 1;
  // Narrower targets have two or four registers in flight for each value already.
  int packets = simd == Simd::Avx512 ? 4 : simd == Simd::Avx2 ? 2 : 1;
  while (packets > 1 && packets * work.instructions > kMostInstructions) packets /= 2;
  return packets;
}

void interleave(Value packet, std::span<const Value> others) {
  LLVMBuilderRef instructions = builder().instructions();
  std::vector<LLVMValueRef> originals;
  std::vector<std::pair<LLVMValueRef, LLVMValueRef>> branches;  // Each with its condition.
  for (LLVMValueRef user : allThatDependsOn(packet.ref)) {
    if (LLVMIsABranchInst(user) != nullptr) {
      branches.emplace_back(user, LLVMGetCondition(user));
    } else {
      originals.push_back(user);
    }
  }
  for (const Value other : others) {
    std::unordered_map<LLVMValueRef, LLVMValueRef> copies{{packet.ref, other.ref}};
    for (LLVMValueRef original : originals) {
      LLVMPositionBuilderBefore(instructions, original);
      LLVMInsertIntoBuilder(instructions, copies[original] = LLVMInstructionClone(original));
    }
    for (LLVMValueRef original : originals)
      for (int index = 0; index < LLVMGetNumOperands(original); ++index)
        if (const auto operand = copies.find(LLVMGetOperand(original, index)); operand != copies.end())
          LLVMSetOperand(copies[original], index, operand->second);
    // Such a condition says that the packet has a lane. The frozen result keeps LLVM from branching on each.
    for (const auto& [branch, condition] : branches) {
      LLVMPositionBuilderBefore(instructions, branch);
      LLVMSetCondition(
          branch,
          LLVMBuildFreeze(instructions,
                          LLVMBuildOr(instructions, LLVMGetCondition(branch), copies[condition], ""), ""));
    }
  }
}

}  // namespace rastrum::glsl::ir
