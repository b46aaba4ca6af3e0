// What the files of this folder do with the tree that glslang makes of a shader.
#pragma once

#include <glslang/Include/InfoSink.h>
#include <glslang/MachineIndependent/localintermediate.h>

#include <span>
#include <vector>

#include "glsl/parse/declaration.h"
#include "raster/shader_source.h"

namespace rastrum::glsl {

// tree_limits.cpp: throws an Error if it is past one of limits.h, before anything recurses through it.
void checkLimits(const glslang::TIntermediate& tree);

// declarations.cpp: these throw an Error for what GLSL has only after 3.30.
Type basicTypeOf(const glslang::TType& type);
std::vector<Declaration> declarationsOf(const glslang::TIntermediate& tree);
GeometryLayout geometryLayoutOf(const glslang::TIntermediate& tree);
FragCoordLayout fragCoordLayoutOf(const glslang::TIntermediate& tree);

// merging.cpp: adds the others of a stage to the first. Throws an Error if they do not agree.
void merge(std::span<glslang::TIntermediate* const> trees);

// probes.cpp
void addProbes(glslang::TIntermediate& tree, std::vector<Probe>& probes);

}  // namespace rastrum::glsl
