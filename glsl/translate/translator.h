// One stage's SPIR-V in, an LLVM function over 16 lanes out. Each file in this folder has one part of it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "glsl/abi.h"
#include "glsl/ir/coroutine.h"
#include "glsl/link/linkage.h"
#include "glsl/spirv/divergence.h"
#include "glsl/translate/operations.h"

namespace rastrum::glsl::translate {

// memory.cpp: scalars that follow each other in memory, with 16 lanes each.
Scalars loadWide(Address first, int count);
void storeWide(Address base, size_t offset, const Scalars& value);

class Translator {
 public:
  // Writes the whole function into the builder.
  Translator(const Linkage& linkage, Stage stage);

  ir::Coroutine& coroutine() { return coroutine_; }
  const StageInfo& info() const { return info_; }
  // Whether it gives the same if it runs blocks for a packet that has no lane there.
  bool mayInterleave() const { return mayInterleave_; }

 private:
  // translator.cpp: SPIR-V's values, and which part takes each instruction.
  void findValuesThatLeaveTheirBlock();
  void translate(const Instruction& instruction);
  Scalars resultOf(const Instruction& instruction);
  void define(Id id, Scalars value);
  Scalars valueOf(Id id);
  Scalars constantValue(const Instruction& constant);

  // control_flow.cpp: blocks, and the lanes that run them.
  void translateBlocks();
  void enterBlock();
  void leaveBlock();
  bool isWorthSkipping() const;
  Mask choosesSuccessor(int successor);
  void sendLanes(Mask lanes, int successor);
  void takeEdge(Mask lanes, int successor);
  void splitLanes();
  void countTurn();
  const std::vector<ir::Variable>& inputsOfPhi(const Instruction& phi);
  Label labelOf(std::optional<int> block) const { return block ? labels_[*block] : labels_.back(); }
  bool hasAllLanes() const { return !divergence_.waitingBefore(block_); }

  // memory.cpp: variables. A pointer's value is two integers: the word and the binding of a Place.
  struct Storage {
    Address base;  // A uniform block has none, since that depends on the binding.
    const Layout* layout = nullptr;
    Place start;
    bool isWide = false, isReadOnly = false;
  };
  void placeVariables();
  Storage localStorage(Id variable, bool isIndexed);
  const Layout& layoutBehind(Id pointer) const;
  Scalars accessChain(const Instruction& chain);
  Scalars load(Id pointer);
  void store(Id pointer, const Scalars& value);

  // interface.cpp: what the shader shares with the pipeline and the application.
  Storage inputStorage(Id variable);
  Storage uniformStorage(Id variable);
  void writeVertex(Address vertex);
  void emit(spv::Op operation);
  void report(int probe, const Scalars& value);
  void writeFragmentOutputs();
  bool writeBuiltIn(std::string_view name, size_t offset);
  std::map<int, Value> outputWords();

  // textures.cpp
  Scalars readTexture(const Instruction& instruction);
  void passImageOperands(const Instruction& instruction, TextureRead& read);
  Scalars receiveTexel(const TextureRead& read);
  Scalars textureSize(const Instruction& instruction);
  Scalars coordinateOf(const Instruction& instruction);
  Scalars inTextureSpace(Id image, Scalars vector, Value oneHigh);
  Int extentOf(Id image, int axis);
  Int samplerOf(Id image);

  const Linkage& linkage_;
  Stage stage_;
  const LinkedStage& linked_;
  const spirv::Module& module_;
  spirv::Divergence divergence_;
  ir::Coroutine coroutine_;
  StageInfo info_;
  bool mayInterleave_ = true;

  std::vector<Scalars> values_;
  std::vector<bool> leavesItsBlock_, isRelevant_;
  std::map<Id, std::vector<ir::Variable>> keptValues_, phiInputs_;
  std::map<Id, Storage> storage_;
  Address probeWords_;

  int block_ = 0;
  Mask active_;                // The lanes that run the current block.
  std::vector<Label> labels_;  // For each block, and then for the end.
  std::vector<ir::Variable> waitingLanes_;
  ir::Variable jumpingLanes_, discardedLanes_, turnsTaken_;
};

}  // namespace rastrum::glsl::translate
