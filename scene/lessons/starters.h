// The lessons' shaders in GLSL, for a student to start from. starters/lighting.Diffuse.glsl is that of the
// struct lessons::lighting::Diffuse: a vertex shader and then a fragment shader, each from its #version on.
// The struct's members are their uniforms, and its attributes have their locations.
#pragma once

#include <glm/mat4x4.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "raster/program.h"
#include "raster/sampler.h"
#include "raster/simd/target.h"

namespace rastrum {

// A member of a C++ shader: numbers, or a sampler.
struct StarterUniform {
  std::string_view name;
  std::vector<glm::mat4> elements;  // A number or a vector is the first column.
  const Texture* texture = nullptr;
  Sampling sampling;
  Compare compare = Compare::LessEqual;
};

struct Starter {
  std::string_view vertexShader() const { return text.substr(0, text.rfind("\n#version")); }
  std::string_view fragmentShader() const { return text.substr(text.rfind("#version")); }

  std::string_view name, text;
  const Program* program;
  std::vector<StarterUniform> (*uniforms)(const void* shader);
};

template <Simd>
std::span<const Starter> allStarters();

// Null if that shader has none.
const Starter* starterFor(const BoundShader& shader, Simd simd);

}  // namespace rastrum
