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

// SPIRV-Tools has inlined, and the code is vectors already. What is left is to put the translator's variables
// into registers, and to share what it wrote twice. None of these changes a result's bits.
constexpr const char* kPasses = "function(sroa,early-cse,simplifycfg,adce)";

void check(LLVMErrorRef error) {
  if (error == nullptr) return;
  const std::unique_ptr<char, decltype(&LLVMDisposeErrorMessage)> message(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage);
  throw Error("LLVM failed on a shader: {}", message.get());
}

void check(LLVMBool hasFailed, char* const& text) {
  const std::unique_ptr<char, decltype(&LLVMDisposeMessage)> message(text, LLVMDisposeMessage);
  if (hasFailed != 0) throw Error("LLVM failed on a shader: {}", text);
}

void setAttributes(LLVMValueRef function) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
  const auto set = [&](std::string_view key, std::string_view value) {
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, LLVMCreateStringAttribute(context, key.data(), key.size(), value.data(), value.size()));
  };
  set("prefer-vector-width", "512");
  set("probe-stack", "inline-asm");  // Large arrays must not step over the page that guards the stack.
  constexpr std::string_view kNoUnwind = "nounwind";
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(kNoUnwind.data(), kNoUnwind.size()), 0));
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
    check(LLVMRunPasses(module, kPasses, machine, options_));
    LLVMMemoryBufferRef object = nullptr;
    check(LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &object), message);
    return object;
  }

  std::mutex mutex;
  LLVMOrcLLJITRef orc = nullptr;
  uint64_t functionCount = 0;

 private:
  Jit() : options_(LLVMCreatePassBuilderOptions()) {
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
    return machine = LLVMCreateTargetMachine(target, triple, kProcessors[size_t(simd)], simd == Simd::Avx2 ? "+fast-gather" : "",
                                             LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
  }

  LLVMPassBuilderOptionsRef options_;
  std::array<LLVMTargetMachineRef, 4> machines_{};
};

void unload(LLVMOrcResourceTrackerRef memory) {
  LLVMConsumeError(LLVMOrcResourceTrackerRemove(memory));
  LLVMOrcReleaseResourceTracker(memory);
  LLVMOrcSymbolStringPoolClearDeadEntries(LLVMOrcExecutionSessionGetSymbolStringPool(LLVMOrcLLJITGetExecutionSession(Jit::instance().orc)));
}

}  // namespace

MachineCode::MachineCode(const Builder& builder, Simd simd) {
  Jit& jit = Jit::instance();
  const std::lock_guard lock(jit.mutex);
  const std::string name = fmt::format("shader{}", jit.functionCount++);
  LLVMSetValueName2(builder.function(), name.data(), name.size());
  setAttributes(builder.function());
  LLVMMemoryBufferRef object = jit.compile(builder.module(), simd);

  memory_ = LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit.orc));
  LLVMOrcExecutorAddress address = 0;
  LLVMErrorRef error = LLVMOrcLLJITAddObjectFileWithRT(jit.orc, memory_, object);
  if (error == nullptr) error = LLVMOrcLLJITLookup(jit.orc, &address, name.c_str());
  if (error != nullptr) unload(memory_);
  check(error);
  function_ = reinterpret_cast<Function>(address);  // NOLINT(performance-no-int-to-ptr)
}

MachineCode::~MachineCode() {
  const std::lock_guard lock(Jit::instance().mutex);
  unload(memory_);
}

}  // namespace rastrum::glsl::ir
