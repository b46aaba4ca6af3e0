// Asynchronous queries (section 2.14).
#pragma once

#include <optional>

#include "gl/core/objects.h"
#include "raster/draw_state.h"

namespace rastrum::gl {

struct Context;

struct Query : Object {
  GLenum target = GL_NONE;
  std::shared_ptr<OcclusionQuery> samples;  // Recorded draws hold this until they have added to it.
  size_t primitives = 0;
  uint64_t nanoseconds = 0;  // While it is active, the time at which it began.
};

struct QueryState {
  bool skipsRendering() const { return condition == false; }

  NameTable<Query> objects;
  std::shared_ptr<Query> occlusion, primitivesWritten, primitivesGenerated, timer;  // Those that are active.
  std::optional<bool> condition;  // Since glBeginConditionalRender.
};

// For KHR_debug. Null if there is none.
Object* findQuery(Context& context, GLuint name);

}  // namespace rastrum::gl
