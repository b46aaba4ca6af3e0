// What one stage hands to the next, and the last before the rasterizer to transform feedback
// (section 2.12.8). Varyings are packed scalar after scalar, so whatever GLSL's rules fit into the vectors
// fits here too.
#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

const Declaration* outputFor(const Parse& producer, const Declaration& input) {
  for (const Declaration& output : producer.declarations)
    if (output.storage == Storage::Output && input.location >= 0 && output.location == input.location)
      return &output;
  return producer.find(Storage::Output, input.name);
}

// A shader can declare the block again, with only some of its members.
void requireSamePerVertex(const Declaration& output, const Declaration& input) {
  for (const char* name : {"gl_Position", "gl_PointSize", "gl_ClipDistance"})
    if (std::ranges::count(output.members, name, &Shape::name) !=
        std::ranges::count(input.members, name, &Shape::name))
      throw Error("{} has {} in only one stage", kPerVertex, name);
}

// In desktop GLSL the fragment shader's way to interpolate holds, whatever the stage before says.
void requireMatch(const StageToLink& producer, const Declaration* output, const StageToLink& consumer,
                  const Declaration& input) {
  if (output == nullptr) {
    if (!input.isMentioned || input.name == kPerVertex) return;
    throw Error("the {} shader reads `{}`, which the {} shader does not declare", consumer.name(), input.name,
                producer.name());
  }
  if (input.name == kPerVertex) return requireSamePerVertex(*output, input);
  Shape renamed = *output;  // They may be matched by location.
  renamed.name = input.name;
  requireSameType("varying", producer, renamed, consumer, input, false);
  const int version = consumer.parse.version;
  if (isEs(version) && output->interpolation.isFlat != input.interpolation.isFlat)
    throw Error("varying `{}` is flat in only one stage", input.name);
  if (!isEs(version) && version < 420 && output->isInvariant != input.isInvariant)
    throw Error("varying `{}` is invariant in only one stage", input.name);
}

class VaryingPacker {
 public:
  explicit VaryingPacker(LinkedStage& producer) : producer_(producer) {}

  // The first call for an output's name takes the next floats.
  const Home& homeOf(const std::string& name, const Shape& varying) {
    if (const auto known = homes_.find(name); known != homes_.end()) return known->second;
    const Home& home = homes_[name] = {layOut(varying, Packing::Tight), {floats}};
    floats += home.layout.scalars;
    if (floats > kMaxVaryingFloats)
      throw Error("with `{}`, the varyings have {} components; the limit is {}", name, floats,
                  kMaxVaryingFloats);

    // A built-in one has its home already, and the varying is a copy.
    const std::optional<int> builtIn = wordOfBuiltIn(name);
    const spirv::Id output = builtIn ? 0 : house(producer_, spv::StorageClassOutput, name, home);
    producer_.requireWords(home.start.word, home.layout.scalars, builtIn.value_or(home.start.word));
    forEachLeaf(varying, home, [&](const Leaf& leaf) {
      const Qualifiers& interpolation = leaf.shape.interpolation;
      varyings.push_back({.name = output != 0 ? producer_.code->nameOf(output) : "",
                          .first = leaf.start.word,
                          .floats = leaf.layout.scalars,
                          .flat = interpolation.isFlat,
                          .noPerspective = interpolation.isNoPerspective,
                          .centroid = interpolation.isCentroid,
                          .isInteger = leaf.shape.type.scalar != Scalar::Float});
    });
    return home;
  }

  std::vector<Varying> varyings;
  int floats = 0;

 private:
  LinkedStage& producer_;
  std::map<std::string, Home> homes_;
};

// Calls use(variable, home) for each input of the consumer's own that its code refers to.
template <class Use>
void packInputs(const StageToLink& producer, const StageToLink& consumer, VaryingPacker& packer,
                const Use& use) {
  for (const Declaration& input : consumer.parse.declarations) {
    if (input.storage != Storage::Input) continue;
    const Declaration* output = outputFor(producer.parse, input);
    requireMatch(producer, output, consumer, input);
    const spirv::Id variable = consumer.linked.code->find(input.name, spv::StorageClassInput);
    if (variable != 0 && input.name != kPerVertex)
      use(variable, packer.homeOf(output != nullptr ? output->name : input.name, input));
  }
}

// The built-in outputs that become varyings if the fragment shader or transform feedback asks for them.
std::vector<Shape> builtInVaryings(const Linkage& linkage) {
  std::vector<Shape> shapes;
  const spirv::Module& fragment = *linkage.fragment.code;
  const spirv::Id distances = fragment.find("gl_ClipDistance");
  if (const int count =
          std::max(linkage.builtIns.clipDistances, distances != 0 ? fragment.layoutOf(distances).count : 0))
    shapes.push_back({.name = "gl_ClipDistance", .arraySize = count});
  if (linkage.geometry.code)
    for (const char* name : {"gl_PrimitiveID", "gl_Layer"})
      shapes.push_back({.name = name, .type = {Scalar::Int}, .interpolation = {.isFlat = true}});
  return shapes;
}

// Of a vec4 that is read only as `.xy`, two floats are interpolated.
VaryingBits bitsRead(const spirv::Module& code, spirv::Id input, const Home& home) {
  const Layout& layout = home.layout;
  const bool isSequence = layout.kind == Layout::Kind::Sequence;
  return firstVaryings(isSequence ? layout.placeOf(code.partsReached(input)).word : layout.scalars)
         << home.start.word;
}

// Nothing if the name is not within this output.
std::optional<CapturedVarying> capturedIn(const Shape& output, bool isNameless, const std::string& name,
                                          VaryingPacker& packer) {
  const std::string root = name.substr(0, name.find_first_of(".["));
  if (isNameless ? std::ranges::count(output.members, root, &Shape::name) == 0 : output.name != root)
    return std::nullopt;
  Shape named = output;
  if (isNameless) named.name.clear();
  std::optional<CapturedVarying> found;
  forEachLeaf(named, packer.homeOf(output.name, output), [&](const Leaf& leaf) {
    if (name == leaf.name)
      found = {leaf.variable(), leaf.start.word};
    else if (const std::optional<int> element = leaf.variable().elementNamed(name))
      found = {{name, leaf.shape.type}, (leaf.start + leaf.layout.placeOf(*element)).word};
  });
  return found;
}

CapturedVarying findCaptured(const std::string& name, const StageToLink& producer,
                             std::span<const Shape> builtIns, VaryingPacker& packer) {
  if (name == "gl_Position") return {{name, {.rows = 4}}, CapturedVarying::kPosition};
  if (name == "gl_PointSize") return {{name}, CapturedVarying::kPointSize};
  for (const Shape& output : builtIns)
    if (const auto found = capturedIn(output, false, name, packer)) return *found;
  for (const Declaration& output : producer.parse.declarations)
    if (output.storage == Storage::Output && output.name != kPerVertex)
      if (const auto found = capturedIn(output, output.isNameless(), name, packer)) return *found;
  throw Error("`{}` cannot be captured: the {} shader has no such output of a basic type", name,
              producer.name());
}

bool overlap(const CapturedVarying& a, const CapturedVarying& b) {
  if (a.first < 0 || b.first < 0) return a.first == b.first;
  return a.first < b.first + b.scalars() && b.first < a.first + a.scalars();
}

}  // namespace

void linkGeometryInputs(const StageToLink& vertex, const StageToLink& geometry) {
  VaryingPacker packer(vertex.linked);
  packInputs(vertex, geometry, packer, [&](spirv::Id input, const Home& home) {
    geometry.linked.homes[input] = inEachVertex(home, geometry.linked.code->layoutOf(input).count);
  });
}

void linkVaryings(Linkage& linkage, const StageToLink& producer, const StageToLink& fragment,
                  std::span<const std::string> captured) {
  VaryingPacker packer(producer.linked);
  const spirv::Module& code = *fragment.linked.code;
  const auto use = [&](spirv::Id input, const Home& home) {
    fragment.linked.homes[input] = home;
    linkage.usedVaryings |= bitsRead(code, input, home);
  };
  packInputs(producer, fragment, packer, use);
  const std::vector<Shape> builtIns = builtInVaryings(linkage);
  for (const Shape& builtIn : builtIns)
    if (const spirv::Id input = code.find(builtIn.name))
      use(input, {code.layoutOf(input), packer.homeOf(builtIn.name, builtIn).start});

  for (const std::string& name : captured) {
    const CapturedVarying varying = findCaptured(name, producer, builtIns, packer);
    for (const CapturedVarying& earlier : linkage.interface.captured)
      if (overlap(earlier, varying)) throw Error("`{}` is captured twice", name);
    linkage.interface.captured.push_back(varying);
  }
  linkage.varyings = std::move(packer.varyings);
  linkage.varyingFloats = packer.floats;
}

}  // namespace rastrum::glsl
