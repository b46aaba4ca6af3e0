// Loose uniforms and uniform blocks, which the stages share (section 2.12.6).
#include <algorithm>
#include <deque>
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

struct UniformsOfStage : StageToLink {
  Reads reads{*linked.code};
  int components = 0, samplers = 0, blocks = 0;

  void checkLimits() const {
    const auto check = [&](int count, int limit, std::string_view what) {
      if (count > limit) throw Error("the {} shader has over {} {}", name(), limit, what);
    };
    check(components, 4 * kMaxUniformVectors, "components in uniforms");
    check(samplers, kMaxSamplersInStage, "samplers");
    check(blocks, kMaxBlocksInStage, "uniform blocks");
  }
};

// The stages that declare one uniform or block, and what they say of it together.
struct SharedUniform {
  Declaration declaration;
  std::vector<UniformsOfStage*> stages;
};

Uniform describe(const Leaf& leaf, int block) {
  const Type& type = leaf.shape.type;
  const bool isArray = leaf.shape.arraySize > 0;
  Uniform uniform{leaf.variable(), block, type.sampler ? leaf.start.binding : leaf.start.word * kWordBytes};
  if (isArray) uniform.arrayStride = leaf.layout.stride.word * kWordBytes;
  if (type.columns > 1) uniform.matrixStride = (block >= 0 ? 4 : type.rows) * kWordBytes;
  uniform.isRowMajor = leaf.shape.isRowMajor;
  return uniform;
}

int locationsOf(const Shape& shape) {
  int ofElement = shape.members.empty() ? 1 : 0;
  for (const Shape& member : shape.members) ofElement += locationsOf(member);
  return ofElement * std::max(shape.arraySize, 1);
}

// A struct has room for all its members, but only those that are read are active.
void addLooseUniform(Interface& interface, const SharedUniform& shared) {
  const Declaration& uniform = shared.declaration;
  if (uniform.location >= 0)
    interface.reservedLocations =
        std::max(interface.reservedLocations, uniform.location + locationsOf(uniform));
  if (interface.reservedLocations > kMaxUniformLocations)
    throw Error("uniform `{}` does not fit: the last location is {}", uniform.name, kMaxUniformLocations - 1);
  std::vector<std::pair<UniformsOfStage*, spirv::Id>> users;
  for (UniformsOfStage* stage : shared.stages)
    if (const spirv::Id variable = stage->linked.code->find(uniform.name, spv::StorageClassUniformConstant))
      users.emplace_back(stage, variable);
  if (users.empty()) return;

  const Home home{layOut(uniform, Packing::Tight),
                  {interface.uniformBytes / kWordBytes, interface.samplerCount}};
  const Place size = home.layout.size;
  interface.uniformBytes += size.word * kWordBytes;
  interface.samplerCount += size.binding;
  for (const auto& [stage, variable] : users) {
    stage->linked.homes[variable] = home;
    stage->components += size.word - size.binding;
    stage->samplers += size.binding;
    stage->checkLimits();
  }
  std::vector<int32_t>& words = interface.initialUniforms;
  words.insert(words.end(), uniform.initializer.begin(), uniform.initializer.end());
  words.resize(interface.uniformBytes / kWordBytes);

  int location = uniform.location;
  forEachLeaf(uniform, home, [&](const Leaf& leaf) {
    Uniform listed = describe(leaf, -1);
    listed.location = location;
    listed.binding = uniform.binding;
    if (location >= 0) location += locationsOf(leaf.shape);
    if (std::ranges::any_of(users,
                            [&](const auto& user) { return user.first->reads.reach(user.second, leaf); }))
      interface.uniforms.push_back(listed);
  });
}

// A block is active with all its members, be it read or not.
void addBlock(Interface& interface, const SharedUniform& shared) {
  const Declaration& block = shared.declaration;
  const auto isIn = [&](Stage which) {
    return std::ranges::any_of(shared.stages,
                               [&](const UniformsOfStage* stage) { return stage->parse.stage == which; });
  };
  const int first = int(interface.blocks.size()), count = std::max(block.arraySize, 1);
  const Layout layout = layOutElement(block, Packing::Std140);
  UniformBlock listed{.bytes = layout.size.word * kWordBytes,
                      .inVertexStage = isIn(Stage::Vertex),
                      .inGeometryStage = isIn(Stage::Geometry),
                      .inFragmentStage = isIn(Stage::Fragment)};
  if (listed.bytes > kMaxBlockBytes)
    throw Error("uniform block `{}` has {} bytes; the limit is {}", block.name, listed.bytes, kMaxBlockBytes);

  Home home{layout, {0, first}};
  if (block.arraySize > 0) {
    home.layout = Layout::sequence(layout, count);
    home.layout.stride = {0, 1};
  }
  for (UniformsOfStage* stage : shared.stages) {
    house(stage->linked, spv::StorageClassUniform, block.name, home);
    stage->blocks += count;
    stage->checkLimits();
  }

  forEachLeaf({.name = block.hasInstanceName ? block.name : "", .members = block.members}, {layout},
              [&](const Leaf& leaf) {
                listed.uniforms.push_back(int(interface.uniforms.size()));
                interface.uniforms.push_back(describe(leaf, first));
              });
  for (int element = 0; element < count; ++element) {
    listed.name = block.arraySize > 0 ? fmt::format("{}[{}]", block.name, element) : block.name;
    if (block.binding >= 0) listed.binding = block.binding + element;
    interface.blocks.push_back(listed);
  }
}

// One stage may give what the others leave out.
template <class T>
void agreeOn(std::string_view what, SharedUniform& shared, const Declaration& later,
             T Declaration::* property) {
  const T notGiven = Declaration().*property;
  T& known = shared.declaration.*property;
  if (known == notGiven) known = later.*property;
  if (later.*property != notGiven && later.*property != known)
    throw Error("uniform `{}` has another {} in each stage", later.name, what);
}

void addStage(SharedUniform& shared, UniformsOfStage& stage, const Declaration& later) {
  const Declaration& earlier = shared.declaration;
  const bool isLoose = earlier.storage == Storage::Uniform;
  // Many programs in GLSL ES 1.00 count on the precision of an unused uniform being ignored.
  const int version = stage.parse.version;
  const bool comparesPrecision =
      isLoose && (version == 300 || (version == 100 && earlier.isMentioned && later.isMentioned));
  requireSameType(isLoose ? "uniform" : "uniform block", *shared.stages[0], earlier, stage, later,
                  comparesPrecision);
  if (!isLoose && earlier.blockPacking != later.blockPacking)
    throw Error("uniform block `{}` has another layout in each stage", later.name);
  if (earlier.hasInstanceName != later.hasInstanceName)
    throw Error("uniform block `{}` has an instance name in only one stage", later.name);
  agreeOn("initializer", shared, later, &Declaration::initializer);
  agreeOn("location", shared, later, &Declaration::location);
  agreeOn("binding", shared, later, &Declaration::binding);
  shared.stages.push_back(&stage);
}

// The members of a block without an instance name are global names, as loose uniforms are.
void claimGlobalNames(std::set<std::string_view>& names, const Declaration& uniform) {
  const auto claim = [&](const std::string& name) {
    if (!names.insert(name).second) throw Error("`{}` names another uniform in each stage", name);
  };
  if (uniform.storage == Storage::Uniform) claim(uniform.name);
  if (uniform.isNameless())
    for (const Shape& member : uniform.members) claim(member.name);
}

}  // namespace

void linkUniforms(Interface& interface, std::span<const StageToLink> stages) {
  std::deque<UniformsOfStage> counted;
  std::vector<SharedUniform> uniforms;
  std::map<std::pair<Storage, std::string_view>, size_t> indexOfName;
  std::set<std::string_view> globalNames;
  for (const StageToLink& stage : stages) {
    counted.push_back({stage});
    for (const Declaration& uniform : stage.parse.declarations) {
      if (uniform.storage != Storage::Uniform && uniform.storage != Storage::Block) continue;
      const auto [known, isNew] = indexOfName.try_emplace({uniform.storage, uniform.name}, uniforms.size());
      if (isNew) {
        claimGlobalNames(globalNames, uniform);
        uniforms.push_back({uniform, {&counted.back()}});
      } else {
        addStage(uniforms[known->second], counted.back(), uniform);
      }
    }
  }
  for (const SharedUniform& uniform : uniforms)
    (uniform.declaration.isBlock ? addBlock : addLooseUniform)(interface, uniform);
}

}  // namespace rastrum::glsl
