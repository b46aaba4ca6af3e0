#include "glsl/compile.h"

#include "glsl/ir/hoisting.h"
#include "glsl/ir/interleaving.h"
#include "glsl/ir/jit.h"
#include "glsl/translate/translator.h"

namespace rastrum::glsl {
namespace {

CompiledStage split(translate::Translator& stage) {
  const size_t lines = stage.coroutine().split() / sizeof(IntLanes);
  CompiledStage compiled{stage.info()};
  // With an odd number of cache lines, the packets' frames do not compete for the same sets.
  compiled.frameBytes = int32_t((lines | 1) * sizeof(IntLanes));
  return compiled;
}

}  // namespace

// SPIRV-Tools has inlined, and the code is vectors from the start, so few of LLVM's passes have anything to
// do. None of these changes a result's bits.
CompiledProgram compile(const Linkage& linkage, Simd simd) {
  const ir::Builder builder;
  translate::Translator vertex(linkage, Stage::Vertex), fragment(linkage, Stage::Fragment);
  std::vector functions{vertex.coroutine().function(), fragment.coroutine().function()};
  std::optional<translate::Translator> geometry;
  if (linkage.geometry.code)
    functions.push_back(geometry.emplace(linkage, Stage::Geometry).coroutine().function());
  ir::runPasses("function(sroa<preserve-cfg>,early-cse,adce)");

  const ir::Hoisted hoisted = ir::hoistUniforms(functions);
  if (hoisted.function != nullptr) functions.push_back(hoisted.function);
  ir::runPasses("function(adce)");
  if (fragment.mayInterleave())
    fragment.coroutine().runTogether(ir::packetsWorthInterleaving(functions[1], simd));
  CompiledProgram program{
      .vertex = split(vertex), .fragment = split(fragment), .hoistedWords = hoisted.words};
  if (geometry) program.geometry = split(*geometry);
  ir::runPasses("function(simplifycfg,adce)");

  const auto code = std::make_shared<const ir::MachineCode>(functions, simd);
  program.vertex.run = code->function<ShaderFunction>(0);
  program.fragment.run = code->function<ShaderFunction>(1);
  if (geometry) program.geometry.run = code->function<ShaderFunction>(2);
  if (hoisted.function != nullptr)
    program.computeHoisted = code->function<HoistedFunction>(functions.size() - 1);
  program.code = code;
  return program;
}

void requireTranslatable(const Linkage& linkage) {
  const ir::Builder builder;
  for (const Stage stage : {Stage::Vertex, Stage::Geometry, Stage::Fragment}) {
    try {
      if (linkage.stage(stage).code) const translate::Translator translated(linkage, stage);
    } catch (const Error& error) {
      throw Error("the program needs more than GLSL 3.30: {}", error.what());
    }
  }
}

}  // namespace rastrum::glsl
