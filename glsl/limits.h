// What the compiler refuses, so that no shader can exhaust its time, memory or stack.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rastrum::glsl {

constexpr size_t kMaxSourceBytes = 2 << 20;
constexpr size_t kMaxTokens = 2'000'000;  // Counting those that are read and made in expanding macros.
constexpr size_t kMaxNameLength = 1024;

constexpr int kMaxNesting = 256;     // Of brackets, and of macros in the arguments of macros.
constexpr int kMaxTreeDepth = 1000;  // Each operator of `a + b + c` is a level, and each `else if`.
constexpr int kMaxInScope = 16384;   // Statements, declarations and labels. glslang compares some in pairs.
constexpr int kMaxStructMembers = 4096;  // With those of the structs in it.
constexpr int kMaxStructDepth = 32;
constexpr int kMaxScalarsInVariable = 1 << 20;
constexpr int kMaxScalarsCopied = 1 << 18;       // By all uses of whole arrays and structs together.
constexpr size_t kMaxDistinctConstants = 32768;  // Scalars. glslang looks through them all for each.

constexpr int kMaxCalls = 4096;               // Of the shader's own functions, as they are written.
constexpr size_t kMaxInstructions = 100'000;  // Of SPIR-V, once every call is inlined.
constexpr size_t kMaxAccesses = 8000;         // Of one local variable, in different basic blocks.

constexpr int64_t kMaxOperations = 150'000;     // On scalars, as Module::operationsOf() estimates them.
constexpr int64_t kMaxScalarsInMemory = 16384;  // Of variables that stay arrays. A thread keeps 256 of each.

// Of a shader that is stepped through. A larger variable is not shown.
constexpr size_t kMaxProbes = 8192;
constexpr int kMaxProbeScalars = 256;

}  // namespace rastrum::glsl
