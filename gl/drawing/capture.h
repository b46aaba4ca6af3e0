// What a draw does while transform feedback is active (section 2.15.2).
#pragma once

#include "gl/drawing/recorded_draw.h"

namespace rastrum::gl {

// Writes the draw's vertices to the bound buffers, at once. Throws, and writes nothing, if they do not fit.
void captureDraw(Context& context, const DrawCall& call, const BoundTextures& textures);

}  // namespace rastrum::gl
