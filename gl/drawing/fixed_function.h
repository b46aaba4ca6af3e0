// The settings of the stages that have no shader.
#pragma once

#include "raster/draw_state.h"

namespace rastrum::gl {

struct FixedFunction {
  Rect viewport, scissor;  // EGL sets these when the context first becomes current.
  bool scissorTest = false;
};

}  // namespace rastrum::gl
