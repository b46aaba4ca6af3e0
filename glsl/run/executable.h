// A compiled program as the pipeline sees it, and what each draw adds to that.
#pragma once

#include "glsl/program.h"
#include "glsl/run/tiers.h"
#include "raster/geometry_shader.h"

namespace rastrum::glsl {

// What BoundShader::uniforms points to.
struct BoundProgram {
  DrawInputs inputs;
  const Tiers* tiers = nullptr;
  const CompiledProgram* code = nullptr;  // The best at that time, whose hoisted words the inputs have.
  const SamplerBinding* samplers = nullptr;
  // A bit for each colour attachment: those written, those of integers, and those that copy the first output.
  uint8_t written = 0, integers = 0, copies = 0;
  // For gl_FragCoord's layout qualifiers: what its x and y are multiplied by, and what is then added.
  bool movesFragCoord = false;
  glm::vec2 fragCoordScale{1}, fragCoordOffset{0};
};

// These are in shading_wide.cpp.
template <Simd>
void shadeVertices(const void* bound, VertexPacket& packet);
template <Simd>
void shadePrimitives(const void* bound, GeometryPacket& packet);
template <Simd>
void shadeFragments(const void* bound, const FragmentBatch& batch);

class Executable {
 public:
  // The linkage must outlast it.
  Executable(const CodeSource& source, Effort firstEffort);
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;

  BoundShader bind(Frame& frame, const Bindings& bindings) const;

 private:
  DrawInputs inputsFor(const CompiledProgram& code, Frame& frame, const Bindings& bindings) const;

  const Linkage& linkage_;
  Tiers tiers_;
  GeometryStage geometry_{};
  rastrum::Program program_;
  BoundShader unbound_;
};

}  // namespace rastrum::glsl
