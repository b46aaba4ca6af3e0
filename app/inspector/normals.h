#pragma once

#include "app/inspector/frame_capture.h"

namespace rastrum::inspector {

// The normal that each pixel's fragment shader uses, in world space. Where it uses none, this is the normal
// of the triangle itself, on the side that is seen. Points, lines and the sky have neither.
trace::Measured measureNormals(const FrameCapture& capture);

}  // namespace rastrum::inspector
