#pragma once

#include "gl/core/objects.h"

namespace rastrum::gl {

struct Context;

struct QueryState {};

// For KHR_debug. Null if there is none.
Object* findQuery(Context& context, GLuint name);

}  // namespace rastrum::gl
