#include <algorithm>
#include <map>
#include <spirv-tools/optimizer.hpp>
#include <utility>

#include "glsl/limits.h"
#include "glsl/parse/parser.h"
#include "glsl/spirv/module.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

// Twenty functions that each call the next one twice are a million once inlined, so this is counted first.
class InlinedLength {
 public:
  explicit InlinedLength(const std::vector<uint32_t>& words) {
    Function* function = nullptr;
    for (const spirv::Instruction& instruction : spirv::decode(words)) {
      if (instruction.op == spv::OpEntryPoint) main_ = instruction[1];
      if (instruction.op == spv::OpFunction) function = &functions_[instruction.result];
      if (function == nullptr) continue;
      ++function->length;
      if (instruction.op == spv::OpFunctionCall) function->callees.push_back(instruction[0]);
    }
  }

  size_t ofMain() { return of(main_); }

 private:
  struct Function {
    size_t length = 0;
    std::vector<spirv::Id> callees;  // Those not yet counted in.
  };

  size_t of(spirv::Id id) {
    Function& function = functions_[id];
    for (const spirv::Id callee : std::exchange(function.callees, {}))
      function.length = std::min(function.length + of(callee), kMaxInstructions + 1);
    return function.length;
  }

  std::map<spirv::Id, Function> functions_;
  spirv::Id main_ = 0;
};

// SPIRV-Tools makes SSA in a time that goes with the square of each variable's loads and stores.
void checkAccesses(const std::vector<uint32_t>& words) {
  std::map<spirv::Id, size_t> accesses;
  size_t squares = 0;
  for (const spirv::Instruction& instruction : spirv::decode(words)) {
    if (instruction.op == spv::OpVariable && instruction[0] == spv::StorageClassFunction)
      accesses[instruction.result] = 0;
    if (instruction.op != spv::OpLoad && instruction.op != spv::OpStore) continue;
    if (const auto known = accesses.find(instruction[0]); known != accesses.end())
      squares += 2 * known->second++ + 1;
  }
  if (squares > kMaxAccesses * kMaxAccesses)
    throw Error("a shader uses its variables too often: the limit is {} times for one, or fewer for several",
                kMaxAccesses);
}

template <class... Passes>
std::vector<uint32_t> runPasses(const std::vector<uint32_t>& words, Passes... passes) {
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_0);
  std::string faults;
  optimizer.SetMessageConsumer([&](auto, auto, auto, const char* message) { faults += message; });
  (optimizer.RegisterPass(std::move(passes)), ...);
  // OpenGL's loose uniforms and unnumbered varyings are not valid SPIR-V, but no pass minds.
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options))
    throw Error("a shader could not be simplified: {}", faults);
  return result;
}

}  // namespace

std::vector<uint32_t> simplify(const std::vector<uint32_t>& words) {
  using namespace spvtools;
  if (InlinedLength(words).ofMain() > kMaxInstructions)
    throw Error("a shader has more than {} instructions once its calls are inlined", kMaxInstructions);
  const std::vector<uint32_t> inlined =
      runPasses(words,
                // Only a function with one return, at its end, can be inlined.
                CreateWrapOpKillPass(), CreateDeadBranchElimPass(), CreateMergeReturnPass(),
                CreateInlineExhaustivePass(), CreateEliminateDeadFunctionsPass(),
                // What is indexed by a variable stays in memory.
                CreatePrivateToLocalPass(), CreateScalarReplacementPass(),
                CreateLocalAccessChainConvertPass(), CreateLocalSingleBlockLoadStoreElimPass());
  checkAccesses(inlined);
  return runPasses(inlined, CreateSSARewritePass(), CreateAggressiveDCEPass());
}

}  // namespace rastrum::glsl
