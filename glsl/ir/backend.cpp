#include "glsl/ir/backend.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <array>
#include <mutex>

#include "glsl/ir/errors.h"

namespace rastrum::glsl::ir {
namespace {

constexpr const char* kTriple = LLVM_HOST_TRIPLE;

LLVMTargetMachineRef newMachine(Simd simd, Effort effort) {
  constexpr std::array kProcessors{"x86-64-v2", "x86-64-v3", "x86-64-v4", "generic"};
  initializeTarget();
  LLVMTargetRef target = nullptr;
  char* message = nullptr;
  check(LLVMGetTargetFromTriple(kTriple, &target, &message), message);
  return LLVMCreateTargetMachine(target, kTriple, kProcessors[size_t(simd)],
                                 simd == Simd::Avx2 ? "+fast-gather" : "",
                                 effort == Effort::Quick ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess,
                                 LLVMRelocPIC, LLVMCodeModelSmall);
}

// It serves one thread at a time. It is never destroyed, since a program may draw until its very end.
struct Machine {
  std::mutex mutex;
  LLVMTargetMachineRef ref = nullptr;
};

}  // namespace

void initializeTarget() {
  [[maybe_unused]] static const bool isReady =
      LLVMInitializeNativeTarget() == 0 && LLVMInitializeNativeAsmPrinter() == 0;
}

void runPasses(const char* passes) {
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, decltype(&LLVMDisposePassBuilderOptions)> options(
      LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  check(LLVMRunPasses(builder().module(), passes, nullptr, options.get()));
}

void publish(LLVMValueRef function, std::string_view name) {
  LLVMSetValueName2(function, name.data(), name.size());
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
  const auto set = [&](std::string_view key, std::string_view value) {
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(context, key.data(), key.size(), value.data(), value.size()));
  };
  set("prefer-vector-width", "512");
  set("probe-stack", "inline-asm");  // Large arrays must not step over the page that guards the stack.
  constexpr std::string_view kNoUnwind = "nounwind";
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(kNoUnwind.data(), kNoUnwind.size()),
                              0));
}

std::string objectFile(Simd simd, Effort effort) {
  static constinit std::array<std::array<Machine, 2>, 4> machines;
  Machine& machine = machines[size_t(simd)][size_t(effort)];
  const std::lock_guard lock(machine.mutex);
  if (machine.ref == nullptr) machine.ref = newMachine(simd, effort);

  LLVMModuleRef module = builder().module();
  LLVMSetTarget(module, kTriple);
  char* message = nullptr;
#ifndef NDEBUG
  check(LLVMVerifyModule(module, LLVMReturnStatusAction, &message), message);
  message = nullptr;
#endif
  LLVMMemoryBufferRef buffer = nullptr;
  check(LLVMTargetMachineEmitToMemoryBuffer(machine.ref, module, LLVMObjectFile, &message, &buffer), message);
  const std::unique_ptr<LLVMOpaqueMemoryBuffer, decltype(&LLVMDisposeMemoryBuffer)> owner(
      buffer, LLVMDisposeMemoryBuffer);
  return {LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

}  // namespace rastrum::glsl::ir
