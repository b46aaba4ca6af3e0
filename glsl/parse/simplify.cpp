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

}  // namespace

std::vector<uint32_t> simplify(const std::vector<uint32_t>& words) {
  if (InlinedLength(words).ofMain() > kMaxInstructions)
    throw Error("a shader has more than {} instructions once its calls are inlined", kMaxInstructions);

  using namespace spvtools;
  Optimizer optimizer(SPV_ENV_UNIVERSAL_1_0);
  std::string faults;
  optimizer.SetMessageConsumer([&](auto, auto, auto, const char* message) { faults += message; });
  // Only a function with one return, at its end, can be inlined.
  optimizer.RegisterPass(CreateWrapOpKillPass())
      .RegisterPass(CreateDeadBranchElimPass())
      .RegisterPass(CreateMergeReturnPass())
      .RegisterPass(CreateInlineExhaustivePass())
      .RegisterPass(CreateEliminateDeadFunctionsPass());
  // What is indexed by a variable stays in memory.
  optimizer.RegisterPass(CreatePrivateToLocalPass())
      .RegisterPass(CreateScalarReplacementPass())
      .RegisterPass(CreateLocalAccessChainConvertPass())
      .RegisterPass(CreateSSARewritePass())
      .RegisterPass(CreateAggressiveDCEPass());

  // OpenGL's loose uniforms and unnumbered varyings are not valid SPIR-V, but no pass minds.
  OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> simplified;
  if (!optimizer.Run(words.data(), words.size(), &simplified, options))
    throw Error("a shader could not be simplified: {}", faults);
  return simplified;
}

}  // namespace rastrum::glsl
