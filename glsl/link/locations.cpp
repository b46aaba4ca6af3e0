// The variables that have locations: attributes (section 2.12.5) and fragment outputs (section 3.9.2).
#include <algorithm>

#include "glsl/link/steps.h"
#include "raster/error.h"

namespace rastrum::glsl {
namespace {

constexpr int kLocationWords = 4;

uint32_t locationBits(int first, int count) { return ((1U << count) - 1) << first; }

int firstRoom(uint32_t taken, const Variable& attribute) {
  for (int first = 0; first + attribute.type.columns <= kMaxAttributes; ++first)
    if ((taken & locationBits(first, attribute.type.columns)) == 0) return first;
  throw Error("there is no room for attribute `{}` in the {} locations", attribute.name, kMaxAttributes);
}

// Returns a bit for each location in use. In GLSL ES 1.00 several attributes may share one.
uint32_t locateAttributes(std::vector<LocatedVariable>& attributes, bool mayAlias) {
  uint32_t taken = 0;
  for (const LocatedVariable& attribute : attributes) {
    if (attribute.location < 0) continue;
    if (attribute.location > kMaxAttributes - attribute.type.columns)
      throw Error("attribute `{}` at location {} does not fit: the last is {}", attribute.name,
                  attribute.location, kMaxAttributes - 1);
    const uint32_t bits = locationBits(attribute.location, attribute.type.columns);
    if ((taken & bits) != 0 && !mayAlias)
      throw Error("attribute `{}` at location {} overlaps another", attribute.name, attribute.location);
    taken |= bits;
  }
  // Matrices go first, while there are still runs of free locations.
  for (int columns = 4; columns > 0; --columns)
    for (LocatedVariable& attribute : attributes) {
      if (attribute.location >= 0 || attribute.type.columns != columns) continue;
      attribute.location = firstRoom(taken, attribute);
      taken |= locationBits(attribute.location, columns);
    }
  return taken;
}

// std140 starts each column and each element on a vector of its own, just as locations do.
Home homeAtLocation(const Variable& variable, int location) {
  return {layOut({.type = variable.type, .arraySize = variable.arraySize}, Packing::Std140),
          {kLocationWords * location}};
}

void addOutput(Linkage& linkage, const LocatedVariable& output, int locationsWritten) {
  if (output.location + std::max(output.arraySize, 1) > kMaxColorAttachments)
    throw Error("output `{}` at location {} does not fit: the last is {}", output.name, output.location,
                kMaxColorAttachments - 1);
  house(linkage.fragment, output.name, homeAtLocation(output, output.location));
  const uint32_t bits = locationBits(output.location, locationsWritten);
  linkage.writtenOutputs |= bits;
  if (output.type.scalar != Scalar::Float) linkage.integerOutputs |= bits;
  linkage.interface.outputs.push_back(output);
}

}  // namespace

void linkAttributes(Linkage& linkage, const Parse& vertex, const std::map<std::string, int>& boundLocations) {
  std::vector<LocatedVariable>& attributes = linkage.interface.attributes;
  for (const Declaration& input : vertex.declarations) {
    if (input.storage != Storage::Input || linkage.vertex.code->find(input.name) == 0) continue;
    const auto bound = boundLocations.find(input.name);
    const bool isBound = input.location < 0 && bound != boundLocations.end();
    attributes.push_back({{input.name, input.type}, isBound ? bound->second : input.location});
  }
  const uint32_t taken = locateAttributes(attributes, vertex.version == 100);

  // The pipeline's slots are the locations in use, with the gaps closed.
  std::vector<int>& locationOfSlot = linkage.interface.locationOfSlot;
  for (int location = 0; location < kMaxAttributes; ++location)
    if ((taken >> location & 1) != 0) locationOfSlot.push_back(location);
  linkage.attributeSizes.resize(locationOfSlot.size());
  for (const LocatedVariable& attribute : attributes) {
    const int first = int(std::ranges::find(locationOfSlot, attribute.location) - locationOfSlot.begin());
    house(linkage.vertex, attribute.name, homeAtLocation(attribute, first));
    for (int& size : std::span(linkage.attributeSizes).subspan(first, attribute.type.columns))
      size = std::max(size, attribute.type.rows);
    if (attribute.type.scalar != Scalar::Float) linkage.integerAttributes |= 1U << first;
  }

  for (const char* name : {"gl_VertexID", "gl_InstanceID"})
    if (linkage.vertex.code->find(name) != 0) attributes.push_back({{name, {Scalar::Int}}, -1});
}

void linkOutputs(Linkage& linkage, const Parse& fragment) {
  const spirv::Module& code = *linkage.fragment.code;
  for (const Declaration& output : fragment.declarations)
    if (output.storage == Storage::Output && code.find(output.name) != 0)
      addOutput(linkage, {{output.name, output.type, output.arraySize}, std::max(output.location, 0)},
                std::max(output.arraySize, 1));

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
