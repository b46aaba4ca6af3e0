#include "glsl/spirv/divergence.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace rastrum::glsl::spirv {

// All starts out uniform, and what varies spreads until nothing changes.
Divergence::Divergence(const Module& module)
    : module_(module),
      firstWait_(module.blocks().size()),
      varies_(module.idCount()),
      outlivesLoop_(module.idCount()),
      gathers_(module.blocks().size()),
      waitingBefore_(module.blocks().size()),
      waitingAfter_(module.blocks().size()) {
  findLoops();
  for (const Id variable : module.variables()) varies_[variable] = !module.isSameInAllLanes(variable);
  while (std::exchange(hasChanged_, false)) {
    module.forEachInstruction([&](const Instruction& instruction) { spreadThroughValues(instruction); });
    spreadThroughBranches();
  }
}

void Divergence::findLoops() {
  const std::vector<Block>& blocks = module_.blocks();
  for (int block = 0; block < int(blocks.size()); ++block)
    for (const int successor : blocks[block].successors)
      if (successor <= block) loops_.push_back({successor, block});

  std::iota(firstWait_.begin(), firstWait_.end(), 0);
  for (int block = 0; block < int(blocks.size()); ++block) {
    for (const int successor : blocks[block].successors) {
      int& first = firstWait_[successor];
      first = std::min(first, block);
      // Lanes that have left a loop wait through all its later turns.
      for (const Loop& loop : loops_)
        if (loop.contains(block) && successor > loop.last) first = std::min(first, loop.first - 1);
    }
  }
}

void Divergence::mark(std::vector<bool>& flags, size_t index) {
  hasChanged_ |= !flags[index];
  flags[index] = true;
}

void Divergence::noteUse(Id value, int block) {
  for (const Loop& loop : divergentLoops_) {
    if (!loop.contains(module_[value].block) || block <= loop.last) continue;
    mark(outlivesLoop_, value);
    mark(varies_, value);
  }
}

void Divergence::spreadThroughValues(const Instruction& instruction) {
  const bool isPhi = instruction.op == spv::OpPhi;
  bool differs = instruction.samplesTexture() || instruction.op == spv::OpImageFetch ||
                 (isPhi && gathers_[instruction.block]);
  const std::vector<Id> inputs = instruction.inputs();
  for (size_t input = 0; input < inputs.size(); ++input) {
    noteUse(inputs[input], module_.blockThatTakes(instruction, input));
    differs |= varies_[inputs[input]];
  }
  if (differs && instruction.result != 0) mark(varies_, instruction.result);
}

void Divergence::spreadThroughBranches() {
  const std::vector<Block>& blocks = module_.blocks();
  std::vector<std::vector<int>> startWaiting(blocks.size());
  for (int block = 0; block < int(blocks.size()); ++block)
    if (gathers_[block]) startWaiting[firstWait_[block]].push_back(block);

  std::set<int> waiting;
  for (int block = 0; block < int(blocks.size()); ++block) {
    waiting.erase(block);
    if (!waiting.empty()) waitingBefore_[block] = *waiting.begin();
    waiting.insert(startWaiting[block].begin(), startWaiting[block].end());
    for (const int successor : blocks[block].successors) {
      const bool passesOver = !waiting.empty() && *waiting.begin() < successor;
      if (successor <= block || !(splitsLanes(block) || passesOver)) continue;
      mark(gathers_, successor);
      waiting.insert(successor);
    }
    if (!waiting.empty()) waitingAfter_[block] = *waiting.begin();
  }

  divergentLoops_.clear();
  for (const Loop& loop : loops_) {
    const std::optional<int> next = waitingAfter_[loop.last];
    if (next && leavesTo(loop, *next)) divergentLoops_.push_back(loop);
  }
}

bool Divergence::leavesTo(const Loop& loop, int target) const {
  const std::span blocks = std::span(module_.blocks()).subspan(loop.first, loop.last + 1 - loop.first);
  return std::ranges::any_of(
      blocks, [&](const Block& block) { return std::ranges::count(block.successors, target) != 0; });
}

bool Divergence::splitsLanes(int block) const {
  const Block& which = module_.blocks()[block];
  return which.successors.size() > 1 && varies_[which.exit[0]];
}

}  // namespace rastrum::glsl::spirv
