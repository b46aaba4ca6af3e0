// What a draw does while transform feedback is active (section 2.15.2), or its primitives are counted.
#pragma once

#include "gl/drawing/recorded_draw.h"

namespace rastrum::gl {

// Writes the draw's vertices to the bound buffers, and adds to the queries, at once. In OpenGL ES, throws
// and writes nothing if they do not fit.
void captureDraw(Context& context, const DrawCall& call, const BoundTextures& textures);

}  // namespace rastrum::gl
