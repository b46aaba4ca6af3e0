// What the traces of a shader's lines share.
#pragma once

#include "raster/shader_trace.h"

namespace rastrum::trace {

ProbedShader probedShaderOf(const Draw& draw, ShaderStage stage);

// A fragment shader with probes reads all of its varyings, in whole quads.
void feedProbes(Draw& draw);

}  // namespace rastrum::trace
