#include "glsl/compile.h"

#include <algorithm>

#include "glsl/ir/backend.h"
#include "glsl/ir/hoisting.h"
#include "glsl/ir/interleaving.h"
#include "glsl/translate/translator.h"

namespace rastrum::glsl {
namespace {

StageInfo split(translate::Translator& stage, std::string_view name) {
  ir::publish(stage.coroutine().function(), name);
  const size_t lines = stage.coroutine().split() / sizeof(IntLanes);
  StageInfo info = stage.info();
  // With an odd number of cache lines, the packets' frames do not compete for the same sets.
  info.frameBytes = int32_t((lines | 1) * sizeof(IntLanes));
  return info;
}

// Quick code may give every value a place of its own on the stack, and a program's threads may have small
// ones.
bool isTooLongForQuickCode(LLVMValueRef function) {
  constexpr size_t kMostStackBytes = 512 << 10;
  size_t instructions = 0;
  for (ir::Label block : ir::blocksOf(function)) instructions += ir::instructionsOf(block).size();
  return instructions * sizeof(IntLanes) > kMostStackBytes;
}

}  // namespace

// SPIRV-Tools has inlined, and the code is vectors from the start, so few of LLVM's passes have anything to
// do. None of these changes a result's bits.
ObjectCode compile(const Linkage& linkage, Simd simd, Effort effort) {
  const ir::Builder builder;
  translate::Translator vertex(linkage, Stage::Vertex), fragment(linkage, Stage::Fragment);
  std::vector functions{vertex.coroutine().function(), fragment.coroutine().function()};
  std::optional<translate::Translator> geometry;
  if (linkage.geometry.code)
    functions.push_back(geometry.emplace(linkage, Stage::Geometry).coroutine().function());
  ir::runPasses("function(sroa<preserve-cfg>,early-cse,adce)");

  const ir::Hoisted hoisted = ir::hoistUniforms(functions);
  if (hoisted.function != nullptr) ir::publish(hoisted.function, ObjectCode::kHoisted);
  ir::runPasses("function(adce)");
  if (std::ranges::any_of(functions, isTooLongForQuickCode)) effort = Effort::Thorough;
  if (effort == Effort::Thorough && fragment.mayInterleave())
    fragment.coroutine().runTogether(ir::packetsWorthInterleaving(functions[1], simd));
  ObjectCode object{.effort = effort,
                    .vertex = split(vertex, ObjectCode::kVertex),
                    .fragment = split(fragment, ObjectCode::kFragment),
                    .hoistedWords = hoisted.words};
  if (geometry) object.geometry = split(*geometry, ObjectCode::kGeometry);
  ir::runPasses("function(simplifycfg,adce)");
  object.file = ir::objectFile(simd, effort);
  return object;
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
