// From the builder's module to an object file for one SIMD target.
#pragma once

#include <string>

#include "glsl/compile.h"
#include "glsl/ir/builder.h"

namespace rastrum::glsl::ir {

// Once is enough, and more does no harm.
void initializeTarget();

// Runs LLVM's passes on the module. They are named as for its `opt` command.
void runPasses(const char* passes);

// Gives a function the name by which MachineCode finds it.
void publish(LLVMValueRef function, std::string_view name);

std::string objectFile(Simd simd, Effort effort);

}  // namespace rastrum::glsl::ir
