#include "glsl/ir/loader.h"

#include <llvm-c/LLJIT.h>

#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "glsl/ir/backend.h"
#include "glsl/ir/errors.h"

namespace rastrum::glsl::ir {
namespace {

// Every object file has the same names, so each goes into a library of its own. LLVM's C interface can empty
// one but not remove it, so they are used again.
class Orc {
 public:
  // It is never destroyed: a program may die after this library's static variables have.
  static Orc& instance() {
    static Orc* const orc = new Orc;
    return *orc;
  }

  LLVMOrcExecutionSessionRef session() const { return LLVMOrcLLJITGetExecutionSession(jit); }

  LLVMOrcJITDylibRef takeLibrary() {
    if (spare_.empty()) spare_.push_back(newLibrary());
    LLVMOrcJITDylibRef library = spare_.back();
    spare_.pop_back();
    return library;
  }

  void giveBack(LLVMOrcJITDylibRef library) {
    LLVMConsumeError(LLVMOrcJITDylibClear(library));
    spare_.push_back(library);
  }

  std::mutex mutex;
  LLVMOrcLLJITRef jit = nullptr;

 private:
  Orc() {
    initializeTarget();
    check(LLVMOrcCreateLLJIT(&jit, nullptr));
  }

  // It finds memset in this process, which clears large arrays.
  LLVMOrcJITDylibRef newLibrary() {
    LLVMOrcDefinitionGeneratorRef process = nullptr;
    check(LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(&process, 0, nullptr, nullptr));
    LLVMOrcJITDylibRef library =
        LLVMOrcExecutionSessionCreateBareJITDylib(session(), std::to_string(libraries_++).c_str());
    LLVMOrcJITDylibAddGenerator(library, process);
    return library;
  }

  std::vector<LLVMOrcJITDylibRef> spare_;
  int libraries_ = 0;
};

using Answer = std::promise<std::pair<LLVMErrorRef, uint64_t>>;

void receiveAddress(LLVMErrorRef error, LLVMOrcCSymbolMapPairs found, size_t, void* answer) {
  static_cast<Answer*>(answer)->set_value({error, error == nullptr ? found->Sym.Address : 0});
}

}  // namespace

MachineCode::MachineCode(std::string_view objectFile) {
  Orc& orc = Orc::instance();
  const std::lock_guard lock(orc.mutex);
  library_ = orc.takeLibrary();
  LLVMErrorRef error = LLVMOrcLLJITAddObjectFile(
      orc.jit, library_, LLVMCreateMemoryBufferWithMemoryRangeCopy(objectFile.data(), objectFile.size(), ""));
  if (error != nullptr) orc.giveBack(library_);
  check(error);
}

MachineCode::~MachineCode() {
  const std::lock_guard lock(Orc::instance().mutex);
  Orc::instance().giveBack(library_);
}

uint64_t MachineCode::addressOf(std::string_view name) const {
  Orc& orc = Orc::instance();
  const std::lock_guard lock(orc.mutex);
  LLVMOrcCJITDylibSearchOrderElement where{library_, LLVMOrcJITDylibLookupFlagsMatchAllSymbols};
  LLVMOrcCLookupSetElement what{LLVMOrcExecutionSessionIntern(orc.session(), std::string(name).c_str()),
                                LLVMOrcSymbolLookupFlagsRequiredSymbol};
  Answer answer;
  LLVMOrcExecutionSessionLookup(orc.session(), LLVMOrcLookupKindStatic, &where, 1, &what, 1, receiveAddress,
                                &answer);
  const auto [error, address] = answer.get_future().get();
  check(error);
  return address;
}

}  // namespace rastrum::glsl::ir
