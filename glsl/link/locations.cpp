// The variables that have locations: attributes (section 2.12.5) and fragment outputs (section 3.9.2).
#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

constexpr int kLocationWords = 4;

uint32_t locationBits(int first, int count) { return ((1U << count) - 1) << first; }

int locationCount(const Variable& variable) {
  return variable.type.columns * std::max(variable.arraySize, 1);
}

// The locations that one kind of variable has, and those that are taken.
struct Locations {
  // The second source of blending takes the place of the next output.
  void take(const LocatedVariable& variable) {
    const int first = variable.location + variable.index, needed = locationCount(variable);
    if (first > count - needed)
      throw Error("{} `{}` at location {} does not fit: the last is {}", kind, variable.name,
                  variable.location, count - 1);
    const uint32_t bits = locationBits(first, needed);
    if ((taken & bits) != 0 && !mayAlias)
      throw Error("{} `{}` at location {} overlaps another", kind, variable.name, variable.location);
    taken |= bits;
  }

  int firstRoom(const Variable& variable) const {
    for (int first = 0; first + locationCount(variable) <= count; ++first)
      if ((taken & locationBits(first, locationCount(variable))) == 0) return first;
    throw Error("there is no room for {} `{}` in the {} locations", kind, variable.name, count);
  }

  // Those that have no location get one, in this order.
  void place(const std::vector<LocatedVariable*>& variables) {
    for (const LocatedVariable* variable : variables)
      if (variable->location >= 0) take(*variable);
    for (LocatedVariable* variable : variables) {
      if (variable->location >= 0) continue;
      variable->location = firstRoom(*variable);
      take(*variable);
    }
  }

  std::string_view kind;
  int count;
  bool mayAlias = false;
  uint32_t taken = 0;
};

std::vector<LocatedVariable*> pointersTo(std::vector<LocatedVariable>& variables) {
  std::vector<LocatedVariable*> pointers(variables.size());
  std::ranges::transform(variables, pointers.begin(), [](LocatedVariable& variable) { return &variable; });
  return pointers;
}

// Returns a bit for each location in use. Only in GLSL ES 3.00 may no two attributes share one.
uint32_t locateAttributes(std::vector<LocatedVariable>& attributes, int version) {
  // Matrices go first, while there are still runs of free locations.
  std::vector<LocatedVariable*> order = pointersTo(attributes);
  std::ranges::stable_sort(order, std::greater(),
                           [](const LocatedVariable* attribute) { return locationCount(*attribute); });
  Locations locations{"attribute", kMaxAttributes, version != 300};
  locations.place(order);
  return locations.taken;
}

LocatedVariable describeOutput(const Declaration& output,
                               const std::map<std::string, OutputLocation>& boundLocations) {
  LocatedVariable described{
      {output.name, output.type, output.arraySize}, output.location, std::max(output.index, 0)};
  for (const auto& [name, bound] : boundLocations) {
    if (output.location >= 0 || described.elementNamed(name) != 0) continue;
    described.location = bound.location;
    described.index = bound.index;
  }
  if (described.index != 0 && (described.location != 0 || output.arraySize > 1))
    throw Error("output `{}` has index 1, which only location 0 has", output.name);
  return described;
}

// std140 starts each column and each element on a vector of its own, just as locations do.
Home homeAtLocation(const Variable& variable, int location) {
  return {layOut({.type = variable.type, .arraySize = variable.arraySize}, Packing::Std140),
          {kLocationWords * location}};
}

void addOutput(Linkage& linkage, const LocatedVariable& output, int locationsWritten) {
  const int first = output.location + output.index;
  house(linkage.fragment, spv::StorageClassOutput, output.name, homeAtLocation(output, first));
  const uint32_t bits = locationBits(first, locationsWritten);
  linkage.writtenOutputs |= bits;
  if (output.type.scalar != Scalar::Float) linkage.integerOutputs |= bits;
  linkage.interface.outputs.push_back(output);
}

}  // namespace

void linkAttributes(Linkage& linkage, const Parse& vertex, const std::map<std::string, int>& boundLocations) {
  std::vector<LocatedVariable>& attributes = linkage.interface.attributes;
  Locations declared{"attribute", kMaxAttributes};  // In GLSL ES 3.00, not even unused ones may share one.
  for (const Declaration& input : vertex.declarations) {
    if (input.storage != Storage::Input) continue;
    const auto bound = boundLocations.find(input.name);
    const bool isBound = input.location < 0 && bound != boundLocations.end();
    const LocatedVariable attribute{{input.name, input.type, input.arraySize},
                                    isBound ? bound->second : input.location};
    if (vertex.version == 300 && attribute.location >= 0) declared.take(attribute);
    if (linkage.vertex.code->find(input.name) != 0) attributes.push_back(attribute);
  }
  const uint32_t taken = locateAttributes(attributes, vertex.version);

  // The pipeline's slots are the locations in use, with the gaps closed.
  std::vector<int>& locationOfSlot = linkage.interface.locationOfSlot;
  for (int location = 0; location < kMaxAttributes; ++location)
    if ((taken >> location & 1) != 0) locationOfSlot.push_back(location);
  linkage.attributeSizes.resize(locationOfSlot.size());
  for (const LocatedVariable& attribute : attributes) {
    const int first = int(std::ranges::find(locationOfSlot, attribute.location) - locationOfSlot.begin());
    house(linkage.vertex, spv::StorageClassInput, attribute.name, homeAtLocation(attribute, first));
    for (int& size : std::span(linkage.attributeSizes).subspan(first, locationCount(attribute)))
      size = std::max(size, attribute.type.rows);
    if (attribute.type.scalar != Scalar::Float)
      linkage.integerAttributes |= locationBits(first, locationCount(attribute));
  }

  for (const char* name : {"gl_VertexID", "gl_InstanceID"})
    if (linkage.vertex.code->find(name) != 0) attributes.push_back({{name, {Scalar::Int}}, -1});
}

void linkOutputs(Linkage& linkage, const Parse& fragment,
                 const std::map<std::string, OutputLocation>& boundLocations) {
  const spirv::Module& code = *linkage.fragment.code;
  std::vector<LocatedVariable> outputs;
  for (const Declaration& output : fragment.declarations)
    if (output.storage == Storage::Output && code.find(output.name) != 0)
      outputs.push_back(describeOutput(output, boundLocations));
  Locations{"output", kMaxColorAttachments}.place(pointersTo(outputs));
  for (const LocatedVariable& output : outputs) addOutput(linkage, output, locationCount(output));

  constexpr Type kColor{.rows = 4};
  linkage.interface.broadcastsColor = code.find("gl_FragColor") != 0;
  if (linkage.interface.broadcastsColor) addOutput(linkage, {{"gl_FragColor", kColor}}, 1);
  if (const spirv::Id colors = code.find("gl_FragData")) {
    const int written = code.partsReached(colors);
    addOutput(linkage, {{"gl_FragData", kColor, kMaxColorAttachments}}, written);
    linkage.interface.outputs.back().arraySize = written;
  }
}

}  // namespace rastrum::glsl
