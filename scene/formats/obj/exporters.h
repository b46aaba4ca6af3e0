// Where the programs that write MTL mean something other than its specification says.
#pragma once

#include "scene/formats/obj/mtl.h"

namespace rastrum::obj {

enum class Exporter : uint8_t { Unknown, Blender, Max, MeshLab, SketchUp };

// The program that a line from the head of a library names, if it is a comment.
Exporter exporterNamedIn(std::string_view line);

// Restates a material as that program means it.
void interpretAs(Exporter exporter, MtlMaterial& material);

}  // namespace rastrum::obj
