// The steps of link(). Each checks one kind of variable, lists the active ones and gives them homes.
// Sections are those of OpenGL ES 3.0.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "glsl/link/linkage.h"
#include "glsl/parse/parser.h"

namespace rastrum::glsl {

struct StageToLink {
  std::string_view name() const { return nameOf(parse.stage); }

  const Parse& parse;
  LinkedStage& linked;
};

// locations.cpp
void linkAttributes(Linkage& linkage, const Parse& vertex, const std::map<std::string, int>& boundLocations);
void linkOutputs(Linkage& linkage, const Parse& fragment,
                 const std::map<std::string, OutputLocation>& boundLocations);

// built_ins.cpp
BuiltInOutputs linkBuiltInOutputs(const StageToLink& stage);
void linkBuiltInInputs(const StageToLink& vertex, const StageToLink& geometry);
void requireKnownBuiltIns(const StageToLink& stage);  // Once all has been linked.
std::optional<int> wordOfBuiltIn(std::string_view name);
// From the home of a vertex shader's output, that of the geometry shader's input.
Home inEachVertex(const Home& home, int vertices);

// varyings.cpp
void linkGeometryInputs(const StageToLink& vertex, const StageToLink& geometry);
void linkVaryings(Linkage& linkage, const StageToLink& producer, const StageToLink& fragment,
                  std::span<const std::string> captured);

// uniforms.cpp
void linkUniforms(Interface& interface, std::span<const StageToLink> stages);

// Gives the variable of that name a home, if the stage's code refers to it. Returns it, or else 0.
spirv::Id house(LinkedStage& stage, spv::StorageClass storage, std::string_view name, const Home& home);

// Throws unless both stages declare it with the same type.
void requireSameType(std::string_view kind, const StageToLink& earlier, const Shape& inEarlier,
                     const StageToLink& later, const Shape& inLater, bool comparesPrecision);

// OpenGL takes structs apart, down to variables of a basic type and arrays of them.
struct Leaf {
  std::string name;
  const Shape& shape;
  const Layout& layout;
  Place start;
  std::span<const int> path;  // The member or element that was taken at each level.

  Variable variable() const { return {name, shape.type, shape.arraySize}; }
};
void forEachLeaf(const Shape& shape, const Home& home, const std::function<void(const Leaf&)>& visit);

}  // namespace rastrum::glsl
