#pragma once

#include <span>
#include <vector>

#include "glsl/ir/builder.h"
#include "raster/simd/target.h"

struct LLVMOrcOpaqueResourceTracker;

namespace rastrum::glsl::ir {

// Runs LLVM's passes on the builder's module. They are named as for its `opt` command.
void runPasses(const char* passes);

// The builder's module, ready to call. Its memory is freed with this.
class MachineCode {
 public:
  MachineCode(std::span<const LLVMValueRef> functions, Simd simd);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  template <class Function>
  Function function(size_t index) const {
    return reinterpret_cast<Function>(addresses_[index]);  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  LLVMOrcOpaqueResourceTracker* memory_ = nullptr;
  std::vector<uint64_t> addresses_;
};

}  // namespace rastrum::glsl::ir
