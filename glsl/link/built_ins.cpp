// The built-in variables of a vertex get homes as varyings do, at the words where the pipeline has them. From
// GLSL 1.50 on they are members of a block.
#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

[[noreturn]] void refuseBuiltIn(const StageToLink& stage, std::string_view name) {
  throw Error("the {} shader uses {}, which needs the fixed functions or more than GLSL 3.30", stage.name(),
              name);
}

int wordOfUsed(const StageToLink& stage, std::string_view name, const Layout& layout) {
  if (name == "gl_ClipVertex") return kUnusedWord;  // It serves only glClipPlane.
  const std::optional<int> word = wordOfBuiltIn(name);
  if (!word) refuseBuiltIn(stage, name);
  if (layout.scalars > kMaxClipDistances)
    throw Error("{} has {} elements; the limit is {}", name, layout.scalars, kMaxClipDistances);
  return *word;
}

// Calls use(word, scalars) for each member that the code refers to.
template <class Use>
Layout layOutPerVertex(const StageToLink& stage, spirv::Id variable, Layout block, const Use& use) {
  const spirv::Module& code = *stage.linked.code;
  for (int index = 0; index < block.count; ++index) {
    Layout& member = block.parts[index];
    member.offset = {kUnusedWord};
    if (!code.reachesMember(variable, index)) continue;
    member.offset = {wordOfUsed(stage, code.nameOfMember(variable, index), member)};
    use(member.offset.word, member.scalars);
  }
  return block;
}

}  // namespace

std::optional<int> wordOfBuiltIn(std::string_view name) {
  if (name == "gl_Position") return kPositionWord;
  if (name == "gl_PointSize") return kPointSizeWord;
  if (name == "gl_ClipDistance") return kClipDistanceWord;
  if (name == "gl_Layer") return kLayerWord;
  return std::nullopt;
}

BuiltInOutputs linkBuiltInOutputs(const StageToLink& stage) {
  BuiltInOutputs written;
  const auto use = [&](int word, int scalars) {
    written.pointSize |= word == kPointSizeWord;
    written.layer |= word == kLayerWord;
    if (word == kClipDistanceWord) written.clipDistances = scalars;
  };
  const spirv::Module& code = *stage.linked.code;
  for (const spirv::Id variable : code.variables()) {
    const std::string_view name = code.nameOf(variable);
    if (code.storageOf(variable) != spv::StorageClassOutput || !name.starts_with("gl_")) continue;
    const Layout& layout = code.layoutOf(variable);
    if (name == kPerVertex) {
      stage.linked.homes[variable] = {layOutPerVertex(stage, variable, layout, use)};
    } else if (name != "gl_PrimitiveID") {  // That is a varying.
      const int word = wordOfUsed(stage, name, layout);
      stage.linked.homes[variable] = {layout, {word}};
      use(word, layout.scalars);
    }
  }
  stage.linked.requireWords(kPositionWord, 4, kPositionWord);
  return written;
}

void linkBuiltInInputs(const StageToLink& vertex, const StageToLink& geometry) {
  const spirv::Id input = geometry.linked.code->find(kPerVertex, spv::StorageClassInput);
  if (input == 0) return;
  const Layout& vertices = geometry.linked.code->layoutOf(input);
  const auto use = [&](int word, int scalars) {
    if (word == kUnusedWord) refuseBuiltIn(geometry, "gl_ClipVertex");
    vertex.linked.requireWords(word, scalars, word);
  };
  geometry.linked.homes[input] =
      inEachVertex({layOutPerVertex(geometry, input, vertices.part(0), use)}, vertices.count);
}

Home inEachVertex(const Home& home, int vertices) {
  Home all{Layout::sequence(home.layout, vertices), home.start};
  all.layout.stride = {sizeof(VertexPacket) / sizeof(FloatLanes)};
  return all;
}

void requireKnownBuiltIns(const StageToLink& stage) {
  static constexpr std::string_view kWithoutHomes[] = {
      "gl_DepthRange", "gl_FragCoord",  "gl_FragDepth",   "gl_FragDepthEXT",  "gl_FrontFacing",
      "gl_InstanceID", "gl_PointCoord", "gl_PrimitiveID", "gl_PrimitiveIDIn", "gl_VertexID"};
  const spirv::Module& code = *stage.linked.code;
  for (const spirv::Id variable : code.variables()) {
    const std::string_view name = code.nameOf(variable);
    if (name.starts_with("gl_") && !stage.linked.homes.contains(variable) &&
        std::ranges::count(kWithoutHomes, name) == 0)
      refuseBuiltIn(stage, name);
  }
}

}  // namespace rastrum::glsl
