// A shader, line by line: the traces of trace.h for a draw whose Program has a source.
#pragma once

#include "raster/shader_source.h"
#include "raster/trace.h"

namespace rastrum::trace {

struct VariableValue : ShaderValue {
  int scope = Probe::kGlobal;
  int probe = 0, part = 0;  // Which variable of the shader it is.
};

// A moment of a run: when that probe ends a step for the `turn`th time.
struct Moment {
  int probe = -1, turn = 0;  // By default, the shader's end.
};

// A line that has just run. One that calls a function, or that branches, may take several steps.
struct ShaderStep {
  Probe::Kind kind = Probe::Kind::Statement;
  int line = 0;
  std::string function;
  int scope = Probe::kGlobal;
  int depth = 0;  // How many calls are under way.
  Moment moment;
  std::vector<VariableValue> changes;  // Those of the first step include the shader's inputs.
  std::vector<ShaderValue> result;     // Of a branch or a return.
};

struct ShaderRun {
  static constexpr size_t kMostSteps = 20000;

  // The variables of that step's function, and the global ones, as far as they have been written.
  std::vector<VariableValue> variablesAfter(size_t step) const;

  std::vector<ShaderStep> steps;  // None if the shader did not run.
  size_t skippedSteps = 0;        // Past the limit, they are folded into the last.
  std::vector<std::string> unusedInputs;
};

// The draw's source, or null. What a geometry shader emitted has one for the fragment stage alone.
const ShaderSource* sourceOf(const Draw& draw, ShaderStage stage);
std::vector<ShaderValue> uniformsOf(const Draw& draw);

// These three throw if the draw has no source, or if it cannot be compiled with probes.

ShaderRun vertexShaderRun(const Frame& frame, size_t draw, uint32_t primitive, int corner);
ShaderRun fragmentShaderRun(const Frame& frame, size_t draw, uint32_t primitive, glm::ivec2 fromTopLeft);

// A variable of a run, at every pixel of the draw: as it is at that moment or, where the shader never gets
// there, at its end. One of the vertex shader is interpolated. Of a matrix, this is the first column.
Measured measureVariable(const Frame& frame, size_t draw, ShaderStage stage, const VariableValue& variable,
                         const Moment& moment = {});

}  // namespace rastrum::trace
