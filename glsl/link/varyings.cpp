// What the vertex shader hands to the fragment shader and to transform feedback (section 2.12.8). Varyings
// are packed scalar after scalar, so whatever GLSL's rules fit into the vectors fits here too.
#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

void requireMatch(const Declaration* output, const Declaration& input) {
  if (output == nullptr) {
    if (!input.isMentioned) return;
    throw Error("the fragment shader reads `{}`, which the vertex shader does not declare", input.name);
  }
  requireSameType("varying", *output, input, false);
  if (output->isFlat != input.isFlat) throw Error("varying `{}` is flat in only one stage", input.name);
}

class VaryingPacker {
 public:
  explicit VaryingPacker(Linkage& linkage) : linkage_(linkage) {}

  // The first call for a name takes the next floats.
  const Home& homeOf(const Declaration& varying) {
    if (const auto known = homes_.find(varying.name); known != homes_.end()) return known->second;
    const Home& home = homes_[varying.name] = {layOut(varying, Packing::Tight), {linkage_.varyingFloats}};
    linkage_.varyingFloats += home.layout.scalars;
    if (linkage_.varyingFloats > kMaxVaryingFloats)
      throw Error("with `{}`, the varyings have {} components; the limit is {}", varying.name,
                  linkage_.varyingFloats, kMaxVaryingFloats);

    const spirv::Id output = house(linkage_.vertex, varying.name, home);
    linkage_.varyings.push_back({.name = output != 0 ? linkage_.vertex.code->nameOf(output) : "",
                                 .first = home.start.word,
                                 .floats = home.layout.scalars,
                                 .flat = varying.isFlat,
                                 .centroid = varying.isCentroid,
                                 .isInteger = varying.type.scalar != Scalar::Float});
    if (output == 0) linkage_.unwrittenVaryings |= linkage_.varyings.back().bits();
    return home;
  }

 private:
  Linkage& linkage_;
  std::map<std::string, Home> homes_;
};

// Of a vec4 that is read only as `.xy`, two floats are interpolated.
VaryingBits bitsRead(const spirv::Module& code, spirv::Id input, const Home& home) {
  const Layout& layout = home.layout;
  const bool isSequence = layout.kind == Layout::Kind::Sequence;
  return firstVaryings(isSequence ? layout.placeOf(code.partsReached(input)).word : layout.scalars)
         << home.start.word;
}

CapturedVarying findCaptured(const std::string& name, const Parse& vertex, VaryingPacker& packer) {
  if (name == "gl_Position") return {{name, {.rows = 4}}, CapturedVarying::kPosition};
  if (name == "gl_PointSize") return {{name}, CapturedVarying::kPointSize};
  std::optional<CapturedVarying> found;
  if (const Declaration* output = vertex.find(Storage::Output, name.substr(0, name.find_first_of(".["))))
    forEachLeaf(*output, packer.homeOf(*output), [&](const Leaf& leaf) {
      if (name == leaf.name)
        found = {leaf.variable(), leaf.start.word};
      else if (const std::optional<int> element = leaf.variable().elementNamed(name))
        found = {{name, leaf.shape.type}, (leaf.start + leaf.layout.placeOf(*element)).word};
    });
  if (!found)
    throw Error("`{}` cannot be captured: the vertex shader has no such output of a basic type", name);
  return *found;
}

bool overlap(const CapturedVarying& a, const CapturedVarying& b) {
  if (a.first < 0 || b.first < 0) return a.first == b.first;
  return a.first < b.first + b.scalars() && b.first < a.first + a.scalars();
}

}  // namespace

void linkVaryings(Linkage& linkage, const Parse& vertex, const Parse& fragment,
                  std::span<const std::string> captured) {
  VaryingPacker packer(linkage);
  const spirv::Module& fragmentCode = *linkage.fragment.code;
  for (const Declaration& input : fragment.declarations) {
    if (input.storage != Storage::Input) continue;
    requireMatch(vertex.find(Storage::Output, input.name), input);
    if (fragmentCode.find(input.name) == 0) continue;
    const Home& home = packer.homeOf(input);
    linkage.usedVaryings |= bitsRead(fragmentCode, house(linkage.fragment, input.name, home), home);
  }

  for (const std::string& name : captured) {
    const CapturedVarying varying = findCaptured(name, vertex, packer);
    for (const CapturedVarying& earlier : linkage.interface.captured)
      if (overlap(earlier, varying)) throw Error("`{}` is captured twice", name);
    linkage.interface.captured.push_back(varying);
  }
}

}  // namespace rastrum::glsl
