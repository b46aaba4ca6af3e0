// A shader's SPIR-V after simplify(): one function of basic blocks, whose values are each assigned once.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

#include "glsl/layout.h"

namespace rastrum::glsl::spirv {

using Id = uint32_t;

struct Instruction {
  spv::Op op = spv::OpNop;
  Id type = 0, result = 0;
  std::span<const uint32_t> operands;
  int block = -1;  // In Module::blocks. Types, constants and global variables are in none.

  uint32_t operator[](size_t operand) const { return operands[operand]; }

  // Those operands that name values, and are not plain numbers or labels.
  std::vector<Id> inputs() const;
  bool samplesTexture() const {
    return op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageSampleProjDrefExplicitLod;
  }
  // Those eight are every mixture of three choices.
  bool hasExplicitLod() const { return samplesTexture() && ((op - spv::OpImageSampleImplicitLod) & 1) != 0; }
  bool comparesDepth() const { return samplesTexture() && ((op - spv::OpImageSampleImplicitLod) & 2) != 0; }
  bool takesDerivatives() const {
    return (op >= spv::OpDPdx && op <= spv::OpFwidth) || (samplesTexture() && !hasExplicitLod());
  }
  bool projects() const { return samplesTexture() && ((op - spv::OpImageSampleImplicitLod) & 4) != 0; }
};

std::vector<Instruction> decode(std::span<const uint32_t> words);

struct Block {
  Id label = 0;
  std::vector<Instruction> phis, body;
  Instruction exit;             // A branch, a switch, a return or a discard.
  std::vector<int> successors;  // Each once. Only the end of a loop has one that does not come later.
};

class Module {
 public:
  explicit Module(std::vector<uint32_t> words);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // Each `if`, `switch` and loop is one unbroken run of them.
  const std::vector<Block>& blocks() const { return blocks_; }
  // Those that the code refers to.
  const std::vector<Id>& variables() const { return variables_; }

  size_t idCount() const { return definitions_.size(); }
  const Instruction& operator[](Id id) const { return definitions_[id]; }
  int blockOf(Id label) const { return definitions_[label].block; }
  // Where an instruction takes one of its inputs(). For a phi, that is the block which the input comes from.
  int blockThatTakes(const Instruction& user, size_t input) const {
    return user.op == spv::OpPhi ? blockOf(user[2 * input + 1]) : user.block;
  }
  // Whether a scalar, vector or matrix is made of floats.
  bool isFloat(Id value) const;
  const Layout& layoutOfType(Id type) const { return layouts_.at(type); }
  // For a pointer, that of what it points to.
  const Layout& layoutOf(Id value) const { return layoutOfType(definitions_[value].type); }

  // A block goes by the name of its type.
  std::string_view nameOf(Id variable) const;
  spv::StorageClass storageOf(Id variable) const { return spv::StorageClass(definitions_[variable][0]); }
  // The input, output or uniform of that name, or 0 if the code does not refer to it.
  Id find(std::string_view name, std::optional<spv::StorageClass> storage = {}) const;
  // These two are for a block, or an array of them.
  std::string_view nameOfMember(Id variable, int member) const;
  bool reachesMember(Id variable, int member) const;
  Id variableBehind(Id pointer) const;

  // The constant that a variable is set to, if it is never set to anything else. Otherwise 0.
  Id constantIn(Id variable) const;
  // True for uniforms and such constants.
  bool isSameInAllLanes(Id variable) const;
  // How many of an array's elements or a vector's components the code can reach, counting from the first.
  int partsReached(Id variable) const;

  // Roughly how many instructions it becomes.
  int operationsOf(const Instruction& instruction) const;
  // Throws if the code would take too long to compile, or too much memory to run.
  void checkSize() const;

  bool discards() const;
  bool takesDerivatives() const;

  // Calls visit(instruction) for all in the blocks.
  template <class Visit>
  void forEachInstruction(const Visit& visit) const {
    for (const Block& block : blocks_) {
      for (const Instruction& phi : block.phis) visit(phi);
      for (const Instruction& instruction : block.body) visit(instruction);
      visit(block.exit);
    }
  }

 private:
  void readType(const Instruction& type);
  void readBlocks(std::span<const Instruction> function);
  void findVariables();
  Id elementTypeOf(Id variable) const;

  std::vector<uint32_t> words_;
  std::vector<Instruction> definitions_;
  std::map<Id, std::string_view> names_;
  std::map<std::pair<Id, int>, std::string_view> memberNames_;
  std::set<Id> blockTypes_;
  std::map<Id, Layout> layouts_;
  std::vector<Block> blocks_;
  std::vector<Id> variables_;
  std::map<Id, Id> storedConstants_;
};

}  // namespace rastrum::glsl::spirv
