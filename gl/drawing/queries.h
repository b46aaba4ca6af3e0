// Asynchronous queries (section 2.14).
#pragma once

#include "gl/core/objects.h"
#include "raster/draw_state.h"

namespace rastrum::gl {

struct Context;

struct Query : Object {
  GLenum target = GL_NONE;
  std::shared_ptr<OcclusionQuery> samples;  // Recorded draws hold this until they have added to it.
  size_t primitives = 0;
};

struct QueryState {
  NameTable<Query> objects;
  std::shared_ptr<Query> occlusion, primitivesWritten, primitivesGenerated;  // Those that are active.
};

// For KHR_debug. Null if there is none.
Object* findQuery(Context& context, GLuint name);

}  // namespace rastrum::gl
