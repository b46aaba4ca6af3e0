// The steps of link(). Each checks one kind of variable, lists the active ones and gives them homes.
// Sections are those of OpenGL ES 3.0.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "glsl/link/linkage.h"
#include "glsl/parse/parser.h"

namespace rastrum::glsl {

void linkAttributes(Linkage& linkage, const Parse& vertex, const std::map<std::string, int>& boundLocations);
void linkVaryings(Linkage& linkage, const Parse& vertex, const Parse& fragment,
                  std::span<const std::string> captured);
void linkOutputs(Linkage& linkage, const Parse& fragment);
void linkUniforms(Linkage& linkage, const Parse& vertex, const Parse& fragment);

// Gives the variable of that name a home, if the stage's code refers to it. Returns it, or else 0.
spirv::Id house(LinkedStage& stage, std::string_view name, const Home& home);

// Throws unless both stages declare it with the same type.
void requireSameType(std::string_view kind, const Shape& vertex, const Shape& fragment,
                     bool comparesPrecision);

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
