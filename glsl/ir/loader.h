#pragma once

#include <cstdint>
#include <string_view>

struct LLVMOrcOpaqueJITDylib;

namespace rastrum::glsl::ir {

// An object file that ORC has loaded into this process. Its memory is freed with this.
class MachineCode {
 public:
  explicit MachineCode(std::string_view objectFile);
  ~MachineCode();
  MachineCode(const MachineCode&) = delete;
  MachineCode& operator=(const MachineCode&) = delete;

  template <class Function>
  Function function(std::string_view name) const {
    return reinterpret_cast<Function>(addressOf(name));
  }

 private:
  uint64_t addressOf(std::string_view name) const;

  LLVMOrcOpaqueJITDylib* library_;
};

}  // namespace rastrum::glsl::ir
