// Runs a GLSL function on a list of inputs, one in each lane, by drawing with it.
#pragma once

#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "glsl/program.h"
#include "raster/renderer.h"

namespace rastrum::test {

// One for each SIMD target that this CPU has.
std::span<Renderer* const> renderersOfAllTargets();

// These start with the version and the precisions.
glsl::Program linkGlsl(const std::string& vertex, const std::string& fragment,
                       const glsl::LinkOptions& options = {});
extern const char* const kCoveringTriangle;

// What a discarded fragment leaves.
constexpr glm::ivec4 kUntouched{-7};

// Draws that many vertices, which have no attributes. Rows are from the bottom.
std::vector<glm::ivec4> drawGlsl(const glsl::Program& program, const glsl::Bindings& bindings,
                                 glm::ivec2 size, Topology topology = Topology::Triangles,
                                 size_t vertices = 3, Renderer& renderer = *renderersOfAllTargets()[0]);

class Kernel {
 public:
  static constexpr int kWidth = 16;

  // The source defines `ivec4 compute(ivec4 given)`. It may have one block of its own.
  explicit Kernel(const std::string& source, glsl::Stage stage = glsl::Stage::Fragment,
                  const glsl::LinkOptions& options = {});
  // `vec4 expression`, of the floats x, y, z and w.
  static Kernel ofFloats(const std::string& expression, const glsl::LinkOptions& options = {});

  std::vector<glm::ivec4> operator()(std::vector<glm::ivec4> inputs,
                                     Renderer& renderer = *renderersOfAllTargets()[0]) const;
  std::vector<glm::vec4> onFloats(const std::vector<glm::vec4>& inputs,
                                  Renderer& renderer = *renderersOfAllTargets()[0]) const;

  std::vector<int32_t> uniforms, block;
  std::vector<glsl::SamplerBinding> samplers;

 private:
  glsl::Stage stage_;
  glsl::Program program_;
};

}  // namespace rastrum::test
