// Which values differ from lane to lane, and where lanes part ways.
//
// A branch on a value that is the same in all lanes is a real jump. At any other, each lane is left waiting
// at the block that it chose, and the blocks then run in their order, each for the lanes that it has
// gathered. A jump may not pass over a block where lanes could be waiting, so its target must gather lanes
// too. This is Moll and Hack's "Partial control-flow linearization" (PLDI 2018).
#pragma once

#include <optional>
#include <vector>

#include "glsl/spirv/module.h"

namespace rastrum::glsl::spirv {

class Divergence {
 public:
  explicit Divergence(const Module& module);

  bool varies(Id value) const { return varies_[value]; }
  // It is made in a loop that lanes leave at different turns, and used after it. Each lane keeps its last.
  bool outlivesLoop(Id value) const { return outlivesLoop_[value]; }

  bool splitsLanes(int block) const;
  bool gathersLanes(int block) const { return gathers_[block]; }
  // The first later block where lanes may be waiting: as this one starts, and once it has branched.
  std::optional<int> waitingBefore(int block) const { return waitingBefore_[block]; }
  std::optional<int> waitingAfter(int block) const { return waitingAfter_[block]; }
  // No lane can be waiting at `to` until `from` sends some.
  bool isFirstToArrive(int from, int to) const { return firstWait_[to] == from; }

 private:
  struct Loop {
    int first, last;

    bool contains(int block) const { return block >= first && block <= last; }
  };

  void findLoops();
  void mark(std::vector<bool>& flags, size_t index);
  void spreadThroughValues(const Instruction& instruction);
  void spreadThroughBranches();
  void noteUse(Id value, int block);
  bool leavesTo(const Loop& loop, int target) const;

  const Module& module_;
  std::vector<Loop> loops_, divergentLoops_;
  std::vector<int> firstWait_;  // For each block, the first that can run while lanes wait for it.
  std::vector<bool> varies_, outlivesLoop_, gathers_;
  std::vector<std::optional<int>> waitingBefore_, waitingAfter_;
  bool hasChanged_ = true;
};

}  // namespace rastrum::glsl::spirv
