// A damaged scan or a careless export can leave a vertex far from all others, such as at 0,0,0 in survey
// data. It is drawn, but framing the model around it would shrink the rest to a dot.
#pragma once

#include <span>

#include "scene/bounds.h"

namespace rastrum {

struct DrawItem;

// `whole` is the box around all of the items' vertices.
Bounds boundsWithoutStrays(std::span<const DrawItem> items, const Bounds& whole);

}  // namespace rastrum
