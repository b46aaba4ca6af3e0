#pragma once

#include "gl/vertices/buffer.h"

namespace rastrum::gl {

struct VertexState {};

// Whether transform feedback has begun and is not paused.
bool isCapturing(const Context& context);
// Whether a transform feedback object that has begun, paused or not, uses this program.
bool isUsedByTransformFeedback(const Context& context, const Object& program);

// For KHR_debug. Null if there is none.
Object* findVertexArray(Context& context, GLuint name);
Object* findTransformFeedback(Context& context, GLuint name);

}  // namespace rastrum::gl
