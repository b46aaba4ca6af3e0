#pragma once

#include "gl/core/context.h"

namespace rastrum::gl {

// A fence runs all that was recorded before it, so it is signaled from the start and needs no state.
struct SyncObject : Object {};

// Throws GL_INVALID_VALUE if there is none.
SyncObject& syncNamed(Context& context, GLsync sync);

}  // namespace rastrum::gl
