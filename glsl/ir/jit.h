#pragma once

#include "glsl/ir/builder.h"
#include "raster/simd/target.h"

struct LLVMOrcOpaqueResourceTracker;

namespace rastrum::glsl::ir {

// A builder's function, ready to call. Its memory is freed with this.
class MachineCode {
 public:
  using Function = void (*)(const void*, const void*);

  MachineCode(const Builder& builder, Simd simd);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  Function function() const { return function_; }

 private:
  LLVMOrcOpaqueResourceTracker* memory_ = nullptr;
  Function function_ = nullptr;
};

}  // namespace rastrum::glsl::ir
