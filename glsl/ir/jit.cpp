// LLVM IR to an object file for one SIMD target, which ORC then loads into this process.
#include "glsl/ir/jit.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <array>
#include <memory>
#include <mutex>
#include <string_view>

#include "raster/error.h"

namespace rastrum::glsl::ir {
namespace {

void check(LLVMErrorRef error) {
  if (error == nullptr) return;
  const std::unique_ptr<char, decltype(&LLVMDisposeErrorMessage)> message(LLVMGetErrorMessage(error),
                                                                          LLVMDisposeErrorMessage);
  throw Error("LLVM failed on a shader: {}", message.get());
}

void check(LLVMBool hasFailed, char* const& text) {
  const std::unique_ptr<char, decltype(&LLVMDisposeMessage)> message(text, LLVMDisposeMessage);
  if (hasFailed != 0) throw Error("LLVM failed on a shader: {}", text);
}

void setAttributes(LLVMValueRef function) {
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

class Jit {
 public:
  // It is never destroyed: a program may die after this library's static variables have.
  static Jit& instance() {
    static Jit* const jit = new Jit;
    return *jit;
  }

  LLVMMemoryBufferRef compile(LLVMModuleRef module, Simd simd) {
    LLVMTargetMachineRef machine = machineFor(simd);
    LLVMSetTarget(module, LLVMOrcLLJITGetTripleString(orc));
    LLVMSetDataLayout(module, LLVMOrcLLJITGetDataLayoutStr(orc));
    char* message = nullptr;
#ifndef NDEBUG
    check(LLVMVerifyModule(module, LLVMReturnStatusAction, &message), message);
    message = nullptr;
#endif
    LLVMMemoryBufferRef object = nullptr;
    check(LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &object), message);
    return object;
  }

  std::mutex mutex;
  LLVMOrcLLJITRef orc = nullptr;
  uint64_t functionCount = 0;

 private:
  Jit() {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    check(LLVMOrcCreateLLJIT(&orc, nullptr));
  }

  LLVMTargetMachineRef machineFor(Simd simd) {
    LLVMTargetMachineRef& machine = machines_[size_t(simd)];
    if (machine != nullptr) return machine;
    constexpr std::array kProcessors{"x86-64-v2", "x86-64-v3", "x86-64-v4", "generic"};
    const char* const triple = LLVMOrcLLJITGetTripleString(orc);
    LLVMTargetRef target = nullptr;
    char* message = nullptr;
    check(LLVMGetTargetFromTriple(triple, &target, &message), message);
    return machine = LLVMCreateTargetMachine(target, triple, kProcessors[size_t(simd)],
                                             simd == Simd::Avx2 ? "+fast-gather" : "", LLVMCodeGenLevelLess,
                                             LLVMRelocPIC, LLVMCodeModelSmall);
  }

  std::array<LLVMTargetMachineRef, 4> machines_{};
};

void unload(LLVMOrcResourceTrackerRef memory) {
  LLVMConsumeError(LLVMOrcResourceTrackerRemove(memory));
  LLVMOrcReleaseResourceTracker(memory);
  LLVMOrcSymbolStringPoolClearDeadEntries(
      LLVMOrcExecutionSessionGetSymbolStringPool(LLVMOrcLLJITGetExecutionSession(Jit::instance().orc)));
}

}  // namespace

void runPasses(const char* passes) {
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, decltype(&LLVMDisposePassBuilderOptions)> options(
      LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  check(LLVMRunPasses(builder().module(), passes, nullptr, options.get()));
}

MachineCode::MachineCode(std::span<const LLVMValueRef> functions, Simd simd) {
  Jit& jit = Jit::instance();
  const std::lock_guard lock(jit.mutex);
  std::vector<std::string> names;
  for (LLVMValueRef function : functions) {
    const std::string& name = names.emplace_back(fmt::format("shader{}", jit.functionCount++));
    LLVMSetValueName2(function, name.data(), name.size());
    setAttributes(function);
  }
  LLVMMemoryBufferRef object = jit.compile(builder().module(), simd);

  memory_ = LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit.orc));
  LLVMErrorRef error = LLVMOrcLLJITAddObjectFileWithRT(jit.orc, memory_, object);
  for (const std::string& name : names)
    if (error == nullptr) error = LLVMOrcLLJITLookup(jit.orc, &addresses_.emplace_back(), name.c_str());
  if (error != nullptr) unload(memory_);
  check(error);
}

MachineCode::~MachineCode() {
  const std::lock_guard lock(Jit::instance().mutex);
  unload(memory_);
}

}  // namespace rastrum::glsl::ir
