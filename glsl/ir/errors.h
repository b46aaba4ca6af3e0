// LLVM's two ways to fail, as exceptions.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>

#include <memory>

#include "raster/error.h"

namespace rastrum::glsl::ir {

inline void check(LLVMErrorRef error) {
  if (error == nullptr) return;
  const std::unique_ptr<char, decltype(&LLVMDisposeErrorMessage)> message(LLVMGetErrorMessage(error),
                                                                          LLVMDisposeErrorMessage);
  throw Error("LLVM failed on a shader: {}", message.get());
}

inline void check(LLVMBool hasFailed, char* const& text) {
  const std::unique_ptr<char, decltype(&LLVMDisposeMessage)> message(text, LLVMDisposeMessage);
  if (hasFailed != 0) throw Error("LLVM failed on a shader: {}", text);
}

}  // namespace rastrum::glsl::ir
