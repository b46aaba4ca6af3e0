// Loose uniforms and uniform blocks, which the two stages share (section 2.12.6).
#include <algorithm>
#include <array>
#include <set>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

constexpr int kWordBytes = 4;

// The members and elements of its variables that a stage's code reads.
class Reads {
 public:
  explicit Reads(const spirv::Module& code) : code_(code) {
    code.forEachInstruction([&](const spirv::Instruction& instruction) {
      if (instruction.op == spv::OpLoad)
        paths_[code.variableBehind(instruction[0])].insert(pathOf(instruction[0]));
    });
  }

  bool reach(spirv::Id variable, const Leaf& leaf) const {
    const auto paths = paths_.find(variable);
    return paths != paths_.end() && std::ranges::any_of(paths->second, [&](const Path& path) {
             const size_t shared = std::min(path.size(), leaf.path.size());
             return std::equal(path.begin(), path.begin() + ptrdiff_t(shared), leaf.path.begin(),
                               [](int read, int index) { return read == index || read == kAny; });
           });
  }

 private:
  using Path = std::vector<int>;
  static constexpr int kAny = -1;  // An index that is no constant.

  Path pathOf(spirv::Id pointer) const {
    const spirv::Instruction& chain = code_[pointer];
    if (chain.op == spv::OpVariable) return {};
    Path path = pathOf(chain[0]);
    for (const spirv::Id index : chain.operands.subspan(1))
      path.push_back(code_[index].op == spv::OpConstant ? int(code_[index][0]) : kAny);
    return path;
  }

  const spirv::Module& code_;
  std::map<spirv::Id, std::set<Path>> paths_;
};

struct UniformsOfStage {
  std::string_view name;
  const Parse& parse;
  LinkedStage& linked;
  Reads reads{*linked.code};
  int components = 0, samplers = 0, blocks = 0;

  void checkLimits() const {
    const auto check = [&](int count, int limit, std::string_view what) {
      if (count > limit) throw Error("the {} shader has over {} {}", name, limit, what);
    };
    check(components, 4 * kMaxUniformVectors, "components in uniforms");
    check(samplers, kMaxSamplersInStage, "samplers");
    check(blocks, kMaxBlocksInStage, "uniform blocks");
  }
};
using BothStages = std::array<UniformsOfStage, 2>;

Uniform describe(const Leaf& leaf, int block) {
  const Type& type = leaf.shape.type;
  const bool isArray = leaf.shape.arraySize > 0;
  Uniform uniform{leaf.variable(), block, type.sampler ? leaf.start.binding : leaf.start.word * kWordBytes};
  if (isArray) uniform.arrayStride = leaf.layout.stride.word * kWordBytes;
  if (type.columns > 1) uniform.matrixStride = (block >= 0 ? 4 : type.rows) * kWordBytes;
  uniform.isRowMajor = leaf.shape.isRowMajor;
  return uniform;
}

// A struct has room for all its members, but only those that are read are active.
void addLooseUniform(Interface& interface, BothStages& stages, const Declaration& uniform) {
  const std::array variables{stages[0].linked.code->find(uniform.name),
                             stages[1].linked.code->find(uniform.name)};
  const auto isUniformOf = [&](size_t stage) {
    return variables[stage] != 0 && stages[stage].parse.find(Storage::Uniform, uniform.name) != nullptr;
  };
  const std::array isUsed{isUniformOf(0), isUniformOf(1)};
  if (!isUsed[0] && !isUsed[1]) return;

  const Home home{layOut(uniform, Packing::Tight),
                  {interface.uniformBytes / kWordBytes, interface.samplerCount}};
  const Place size = home.layout.size;
  interface.uniformBytes += size.word * kWordBytes;
  interface.samplerCount += size.binding;
  for (const size_t stage : {0, 1}) {
    if (!isUsed[stage]) continue;
    stages[stage].linked.homes[variables[stage]] = home;
    stages[stage].components += size.word - size.binding;
    stages[stage].samplers += size.binding;
    stages[stage].checkLimits();
  }
  forEachLeaf(uniform, home, [&](const Leaf& leaf) {
    const auto isReadIn = [&](size_t stage) {
      return isUsed[stage] && stages[stage].reads.reach(variables[stage], leaf);
    };
    if (isReadIn(0) || isReadIn(1)) interface.uniforms.push_back(describe(leaf, -1));
  });
}

// A block is active with all its members, be it read or not.
void addBlock(Interface& interface, BothStages& stages, const Declaration& block) {
  const int first = int(interface.blocks.size()), count = std::max(block.arraySize, 1);
  const Layout layout = layOutElement(block, Packing::Std140);
  UniformBlock listed{.bytes = layout.size.word * kWordBytes,
                      .inVertexStage = stages[0].parse.find(Storage::Block, block.name) != nullptr,
                      .inFragmentStage = stages[1].parse.find(Storage::Block, block.name) != nullptr};
  if (listed.bytes > kMaxBlockBytes)
    throw Error("uniform block `{}` has {} bytes; the limit is {}", block.name, listed.bytes, kMaxBlockBytes);

  Home home{layout, {0, first}};
  if (block.arraySize > 0) {
    home.layout = Layout::sequence(layout, count);
    home.layout.stride = {0, 1};
  }
  for (UniformsOfStage& stage : stages) {
    if (stage.parse.find(Storage::Block, block.name) == nullptr) continue;
    house(stage.linked, block.name, home);
    stage.blocks += count;
    stage.checkLimits();
  }

  forEachLeaf({.name = block.hasInstanceName ? block.name : "", .members = block.members}, {layout},
              [&](const Leaf& leaf) {
                listed.uniforms.push_back(int(interface.uniforms.size()));
                interface.uniforms.push_back(describe(leaf, first));
              });
  for (int element = 0; element < count; ++element) {
    listed.name = block.arraySize > 0 ? fmt::format("{}[{}]", block.name, element) : block.name;
    interface.blocks.push_back(listed);
  }
}

void requireSameUniform(const Declaration& vertex, const Declaration& fragment, int version) {
  if (vertex.storage == Storage::Uniform) {
    // Many programs in GLSL ES 1.00 count on the precision of an unused uniform being ignored.
    const bool comparesPrecision = version > 100 || (vertex.isMentioned && fragment.isMentioned);
    return requireSameType("uniform", vertex, fragment, comparesPrecision);
  }
  requireSameType("uniform block", vertex, fragment, false);
  if (vertex.blockPacking != fragment.blockPacking)
    throw Error("uniform block `{}` has another layout in each stage", vertex.name);
  if (vertex.hasInstanceName != fragment.hasInstanceName)
    throw Error("uniform block `{}` has an instance name in only one stage", vertex.name);
}

// The members of a block without an instance name are global names, as loose uniforms are.
void claimGlobalNames(std::set<std::string_view>& names, const Declaration& uniform) {
  const auto claim = [&](const std::string& name) {
    if (!names.insert(name).second) throw Error("`{}` names another uniform in each stage", name);
  };
  if (uniform.storage == Storage::Uniform) claim(uniform.name);
  if (uniform.storage == Storage::Block && !uniform.hasInstanceName)
    for (const Shape& member : uniform.members) claim(member.name);
}

}  // namespace

void linkUniforms(Linkage& linkage, const Parse& vertex, const Parse& fragment) {
  BothStages stages{{{"vertex", vertex, linkage.vertex}, {"fragment", fragment, linkage.fragment}}};
  std::set<std::string_view> globalNames;
  for (const Parse* parse : {&vertex, &fragment})
    for (const Declaration& uniform : parse->declarations) {
      if (uniform.storage != Storage::Uniform && uniform.storage != Storage::Block) continue;
      if (const Declaration* earlier =
              parse == &fragment ? vertex.find(uniform.storage, uniform.name) : nullptr) {
        requireSameUniform(*earlier, uniform, vertex.version);
        continue;
      }
      claimGlobalNames(globalNames, uniform);
      (uniform.storage == Storage::Block ? addBlock : addLooseUniform)(linkage.interface, stages, uniform);
    }
}

}  // namespace rastrum::glsl
